/** Dice rolled at the table, typed in as their faces or as the result. */

import { button, numberInput, problem, textInput } from "../ui/controls.mjs";
import { Component, h } from "../ui/dom.mjs";
import { t } from "../ui/words.mjs";

/** @typedef {{enter: (roll: {faces?: number[], result?: number}) => Promise<unknown>}} RollEntryProps */

/** @extends {Component<RollEntryProps>} */
export class RollEntry extends Component {
  faces = "";
  /** @type {number | undefined} */
  result;
  error = "";

  async #send() {
    if (this.result === undefined && !this.faces.trim()) return;
    const faces = this.faces
      .trim()
      .split(/[\s,+]+/)
      .map(Number);
    try {
      if (this.result === undefined && !faces.every(Number.isInteger))
        throw new Error(t("Give each die as a number, such as 7 3 10."));
      await this.props.enter(this.result === undefined ? { faces } : { result: this.result });
      this.set({ faces: "", result: undefined, error: "" });
    } catch (error) {
      this.set({ error: /** @type {Error} */ (error).message });
    }
  }

  view() {
    // It may stand inside a dialog's form, which Enter must not submit.
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#send();
    };
    return [
      h(
        "div.roll-entry",
        h(
          "label",
          h("small", t("Each die")),
          textInput(this.faces, (faces) => this.set({ faces, result: undefined }), {
            placeholder: "7 3 10",
            onkeydown,
          }),
        ),
        h(
          "label",
          h("small", t("or the result")),
          numberInput(this.result, (result) => this.set({ result, faces: "" }), { onkeydown }),
        ),
        button(t("Enter"), () => this.#send()),
      ),
      problem(this.error),
    ];
  }
}
customElements.define("wc-roll-entry", RollEntry);
