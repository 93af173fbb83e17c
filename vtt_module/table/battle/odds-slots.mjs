/** The two places where odds are shown. */

import { ExchangeOdds } from "../odds/exchange.mjs";
import { OddsTab } from "../odds/tab.mjs";
import { use } from "../ui/dom.mjs";

/** @import { Child } from "../ui/dom.mjs" */
/** @import { Session } from "./session.mjs" */

/**
 * The content of the battle screen's Odds tab. It stays mounted while another tab shows (`session.tab`).
 * @param {Session} session
 * @returns {Child}
 */
export function oddsTab(session) {
  return (session.seat.role !== "spectator" || session.seen?.may_forecast) && use(OddsTab, { session });
}

/**
 * What stands above the button of the order form, once the order is complete.
 * @param {Session} session
 * @param {Record<string, any>} command The order as it would be sent.
 * @returns {Child}
 */
export function orderOdds(session, command) {
  return use(ExchangeOdds, { session, question: { command } });
}
