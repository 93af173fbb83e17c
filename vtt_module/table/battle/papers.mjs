/** @param {import("./session.mjs").Session} session */
export function saveReport(session) {
  return session;
}
