/** The banner that holds Characters sent over by a VTT until they are given a place. */

import { iconButton } from "../ui/controls.mjs";
import { h } from "../ui/dom.mjs";
import { t } from "../ui/words.mjs";
import { namesOf } from "./posts.mjs";

/**
 * @param {import("../table.mjs").Table} table
 * @param {import("../ui/dom.mjs").Child} next What can be done with them here.
 */
export function offerBanner(table, next) {
  const { offered } = table;
  return (
    offered.length > 0 &&
    h(
      "div.banner",
      t("Waiting to join a battle: {names}.", { names: namesOf(offered) }),
      " ",
      next,
      iconButton("close", t("Send them away"), () => table.set({ offered: [] })),
    )
  );
}
