/** The two places where odds are shown. While one gives null, the table leaves no gap for it. */

/** @import { Child } from "../ui/dom.mjs" */
/** @import { Session } from "./session.mjs" */

/**
 * The content of the battle screen's Odds tab. It stays mounted while another tab shows (`session.tab`).
 * @param {Session} _session
 * @returns {Child}
 */
export function oddsTab(_session) {
  return null;
}

/**
 * What stands above the button of the order form, once the order is complete.
 * @param {Session} _session
 * @param {Record<string, any>} _command The order as it would be sent.
 * @returns {Child}
 */
export function orderOdds(_session, _command) {
  return null;
}
