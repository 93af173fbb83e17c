import { button } from "../ui/controls.mjs";
import { Component, h } from "../ui/dom.mjs";
import { masthead } from "../ui/masthead.mjs";
/** @typedef {{table: import("../table.mjs").Table}} StartScreenProps */

/** @extends {Component<StartScreenProps>} */
export class StartScreen extends Component {
  view() {
    const { table } = this.props;
    const open = (/** @type {string} */ example) =>
      table.attempt(async () => table.open((await table.call("battle.create", { example })).battle));
    return [
      masthead(table),
      h(
        "main.notice",
        table.catalogue?.examples.map(({ id, title }) => button(title, () => open(id))),
      ),
    ];
  }
}
customElements.define("wc-start", StartScreen);
