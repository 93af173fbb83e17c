/** The place where a VTT puts its own controls. */

import { Component, h } from "../ui/dom.mjs";

/** @typedef {{session: import("./session.mjs").Session}} HostPanelProps */

/** @extends {Component<HostPanelProps>} */
export class HostPanel extends Component {
  /** @type {WC.Seen | null} */
  #shown = null;

  view() {
    return h("div.host-panel", { foreign: true });
  }

  draw() {
    super.draw();
    const { table, seen } = this.props.session;
    if (!seen || seen === this.#shown) return;
    this.#shown = seen;
    // Whatever goes wrong in the VTT's code must not stop the table from drawing.
    queueMicrotask(() => table.host.renderPanel?.(/** @type {HTMLElement} */ (this.firstChild), seen));
  }
}
customElements.define("wc-host-panel", HostPanel);
