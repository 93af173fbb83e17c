/** A button that drops a list of actions. */

import { button } from "./controls.mjs";
import { Component, h } from "./dom.mjs";

/** @import { IconName } from "./icons.mjs" */
/** @typedef {{label: string, icon: IconName, act: () => unknown} | false} MenuItem */

/** @typedef {{label: string, icon: IconName, items: MenuItem[]}} MenuProps */

/** @extends {Component<MenuProps>} */
export class Menu extends Component {
  open = false;

  /** @param {boolean} open */
  #toggle(open) {
    this.querySelector("button")?.focus();
    this.set({ open });
  }

  view() {
    const { label, icon, items } = this.props;
    const entry = (/** @type {MenuItem} */ item) => {
      if (!item) return null;
      const act = () => {
        this.#toggle(false);
        item.act();
      };
      // Safari gives a pressed button no focus, which would close the list before the click.
      return button(item.label, act, {
        icon: item.icon,
        onmousedown: (/** @type {Event} */ e) => e.preventDefault(),
      });
    };
    return h(
      "div.menu",
      {
        onfocusout: (/** @type {any} */ event) =>
          this.contains(event.relatedTarget) || this.set({ open: false }),
        onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && this.#toggle(false),
      },
      button(h("span", label), () => this.#toggle(!this.open), {
        icon,
        "aria-expanded": this.open,
        "aria-label": label,
      }),
      this.open && h("div.menu-list", items.map(entry)),
    );
  }
}
customElements.define("wc-menu", Menu);
