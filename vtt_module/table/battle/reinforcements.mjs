/** @param {import("./session.mjs").Session} session @param {WC.UnitView} unit */
export function refit(session, unit) {
  return [session, unit];
}
