import { button } from "../ui/controls.mjs";
import { Component, h } from "../ui/dom.mjs";
import { masthead, notice } from "../ui/masthead.mjs";
import { t } from "../ui/words.mjs";
import { armies } from "./armies.mjs";

/** @typedef {{session: import("./session.mjs").Session}} BattleScreenProps */

/** @extends {Component<BattleScreenProps>} */
export class BattleScreen extends Component {
  view() {
    const { session } = this.props;
    const { table, seen } = session;
    if (!seen) return [masthead(table), notice(t("Opening the battle…"), session.failure)];
    const cards = session.entries.flatMap((entry) => entry.cards).reverse();
    const panel = this.querySelector(".host-panel");
    if (panel) table.host.renderPanel?.(/** @type {HTMLElement} */ (panel), seen);
    return [
      masthead(table, { title: seen.title, back: () => table.open(null) }),
      h(
        "main.notice",
        h("p", seen.view.next_step),
        table.isGm && !seen.over && button(seen.view.button, () => session.advance(true), { class: "main" }),
        h("div.host-panel", {
          foreign: true,
          ref: (/** @type {HTMLElement} */ into) => table.host.renderPanel?.(into, seen),
        }),
        armies(session),
        cards.map((card) => h("div", { key: card.id, html: card.html })),
      ),
    ];
  }
}
customElements.define("wc-battle", BattleScreen);
