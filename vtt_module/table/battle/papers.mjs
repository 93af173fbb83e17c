/** What can be taken away from a battle: its report, its unit sheets, a copy of it, and its survivors. */

import { newId } from "../muster/schema.mjs";
import { download } from "../ui/files.mjs";
import { listed, t } from "../ui/words.mjs";

/** @import { Session } from "./session.mjs" */

/**
 * @param {Session} session
 * @param {"battle.report" | "battle.record" | "battle.export"} method
 */
export function savePaper({ table, battle }, method) {
  return table.attempt(async () => {
    const file = await table.call(method, { battle });
    download(file);
    table.say(t("Saved among your downloads: {name}", { name: file.name }));
  });
}

/** @param {Session} session */
export function saveSurvivors({ table, battle, view, seen }) {
  return table.attempt(async () => {
    const [{ armies }, { scenario }] = await Promise.all([
      table.call("battle.survivors", { battle }),
      table.call("battle.setup", { battle }),
    ]);
    const names = [];
    for (const side of scenario.sides.filter((/** @type {{id: string}} */ { id }) => armies[id]?.length)) {
      const name = t("{side} after {battle}", { side: side.name, battle: seen?.title ?? "" }).slice(0, 120);
      const units = armies[side.id].map((sheet) => ({ id: newId(), sheet, region: side.units[0].region }));
      await table.call("army.save", { ruleset: view.ruleset, name, army: { ...side, units } });
      names.push(name);
    }
    table.say(
      names.length ? t("Saved for later battles: {names}", { names: listed(names) }) : t("Nobody survived."),
    );
  });
}
