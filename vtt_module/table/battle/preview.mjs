/** The GM's look at the next step before anyone else's, where any roll can be replaced. */

import { button, fold } from "../ui/controls.mjs";
import { Dialog } from "../ui/dialog.mjs";
import { h, use } from "../ui/dom.mjs";
import { t } from "../ui/words.mjs";
import { RollEntry } from "./roll-entry.mjs";

/** @typedef {{session: import("./session.mjs").Session}} PreviewDialogProps */

/** @extends {Dialog<PreviewDialogProps>} */
export class PreviewDialog extends Dialog {
  size = "large";
  /** @type {WC.Preview | null} */
  preview = null;
  #asked = -1;

  /** An order that arrives meanwhile changes the outcome, so the preview follows the revision. */
  #follow() {
    const { table, battle, seen } = this.props.session;
    if (!seen || seen.revision === this.#asked) return;
    this.#asked = seen.revision;
    this.attempt(async () => {
      await table.host.beforeAdvance?.(battle);
      this.preview = await table.call("battle.preview", { battle, run_on: true });
    });
  }

  heading() {
    return t("Preview: only you can see this");
  }

  action() {
    return this.props.session.view.button;
  }

  submit() {
    return this.props.session.advance(true);
  }

  body() {
    this.#follow();
    const { preview } = this;
    if (!preview) return !this.error && h("p.empty", t("Rolling…"));
    return h(
      "div.columns",
      h(
        "div.stack",
        preview.cards.map((card) => h("div", { key: card.id, html: card.html })),
      ),
      h(
        "div",
        h("h3", t("The rolls")),
        h(
          "p.help.soft",
          preview.rolls.length
            ? t("Open one to put real dice, or a hero's deed, in its place.")
            : t("Nothing is rolled in this step."),
        ),
        preview.rolls.map((roll) => this.#roll(roll)),
      ),
    );
  }

  /** @param {WC.Roll} roll */
  #roll({ key, name, purpose, dice, reading, entered }) {
    const enter = (/** @type {object} */ typed) =>
      this.props.session.command({ type: "roll", key, ...typed });
    return fold(
      [
        h("span.grow", name, h("small", ` ${purpose}, ${dice}`)),
        entered && h("span.tag", t("typed in")),
        h("span", reading),
      ],
      [
        use(RollEntry, { enter }),
        entered &&
          button(t("Use the server's dice"), () => this.attempt(() => enter({})), { class: "quiet" }),
      ],
      { key, class: "roll" },
    );
  }
}
customElements.define("wc-preview-dialog", PreviewDialog);
