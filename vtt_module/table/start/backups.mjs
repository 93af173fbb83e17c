/** Bringing a battle back from one of the server's dated backups. */

import { button, field, select } from "../ui/controls.mjs";
import { Dialog } from "../ui/dialog.mjs";
import { h } from "../ui/dom.mjs";
import { t } from "../ui/words.mjs";
import { summaryOf } from "./listing.mjs";

/** @typedef {{table: import("../table.mjs").Table}} BackupsDialogProps */

/** @extends {Dialog<BackupsDialogProps>} */
export class BackupsDialog extends Dialog {
  /** @type {string[]} */
  backups = [];
  backup = "";
  /** @type {WC.Listing[]} */
  battles = [];

  start() {
    this.attempt(async () => {
      this.backups = (await this.props.table.call("backup.list", {})).backups;
      if (this.backups.length) await this.#look(this.backups[0]);
    });
  }

  /** @param {string} backup */
  async #look(backup) {
    this.set({ backup, battles: [] });
    this.battles = (await this.props.table.call("backup.battles", { backup })).battles;
  }

  heading() {
    return t("Restore from a backup");
  }

  body() {
    const { table } = this.props;
    const { backup, backups, battles, busy } = this;
    if (!backups.length)
      return !busy && h("p.empty", t("There is no backup yet. The server takes them by itself."));
    const row = (/** @type {WC.Listing} */ listing) => {
      const restore = () =>
        this.attempt(async () =>
          table.open((await table.call("backup.restore", { backup, battle: listing.battle })).battle),
        );
      return h(
        "div.sheet.line",
        h("div.grow", h("h3", listing.title), h("small", summaryOf(table, listing))),
        button(t("Restore"), restore, { disabled: busy }),
      );
    };
    return [
      field(
        t("Taken"),
        select(
          backup,
          backups.map((value) => ({ value, label: value })),
          (picked) => this.attempt(() => this.#look(picked)),
        ),
        t("A restored battle is added as a new one, and nothing is overwritten."),
      ),
      battles.length ? battles.map(row) : !busy && h("p.empty", t("This backup holds no battle.")),
    ];
  }
}
customElements.define("wc-backups-dialog", BackupsDialog);
