/** An address to hand to someone else. */

import { button } from "./controls.mjs";
import { h } from "./dom.mjs";
import { copyFrom } from "./files.mjs";
import { t } from "./words.mjs";

/**
 * @param {import("../table.mjs").Table} table
 * @param {string} label
 * @param {string} link
 * @param {boolean} [secret] It shows as dots, for a GM whose screen others can see.
 */
export function linkBox(table, label, link, secret = false) {
  const copy = (/** @type {any} */ { currentTarget }) =>
    table.attempt(async () => {
      await copyFrom(currentTarget.previousSibling);
      table.say(t("Copied."));
    });
  return h(
    "div.line",
    h("input", { readonly: true, class: secret && "secret", value: link, "aria-label": label }),
    button(t("Copy"), copy, { icon: "copy" }),
  );
}
