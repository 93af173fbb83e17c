import { use } from "../ui/dom.mjs";
import { Menu } from "../ui/menu.mjs";
import { t } from "../ui/words.mjs";
import { EndDialog } from "./rulings.mjs";
/** @param {import("./session.mjs").Session} session */
export function gmTools(session) {
  return use(Menu, {
    label: t("GM's powers"),
    icon: "menu",
    items: [
      { label: t("End the battle…"), icon: "flag", act: () => session.table.show(EndDialog, { session }) },
    ],
  });
}
