/** The exact odds of an order, or of one unit against another, kept up with the battle. */

import { Component, h } from "../ui/dom.mjs";
import { histogram } from "./charts.mjs";

/** @import { Session } from "../battle/session.mjs" */

const SETTLE_MS = 120;

/**
 * @typedef {object} ExchangeOddsProps
 * @property {Session} session
 * @property {{command: Record<string, any>} | {unit: string, target: string}} question
 * @property {string} [otherwise] What to say when there are no odds.
 */

/** @extends {Component<ExchangeOddsProps>} */
export class ExchangeOdds extends Component {
  /** @type {readonly WC.Exchange[] | null} */
  exchanges = null;
  refusal = "";
  #asked = "";
  #answered = "";

  /** @param {string} key */
  async #ask(key) {
    if (key !== this.#asked || !this.isConnected) return;
    const { session, question } = this.props;
    const answer = await session.table
      .call("battle.odds", { battle: session.battle, seat: session.standIn?.id, ...question })
      .then(
        ({ exchanges }) => ({ exchanges, refusal: "" }),
        (error) => ({ exchanges: [], refusal: error.code === "offline" ? "" : error.message }),
      );
    if (key !== this.#asked) return;
    this.#answered = key;
    this.set(answer);
  }

  view() {
    const { session, question, otherwise } = this.props;
    const key = JSON.stringify([question, session.seen?.revision, session.standIn?.id]);
    if (key !== this.#asked) setTimeout(() => this.#ask(key), this.#asked ? SETTLE_MS : 0);
    this.#asked = key;
    const { exchanges } = this;
    if (!exchanges?.length) {
      const words = key === this.#answered && (this.refusal || otherwise);
      return words && h("small.help", words);
    }
    return h(
      "div.exchanges",
      { class: key !== this.#answered && "stale" },
      exchanges.map(({ who, distributions }) => [
        exchanges.length > 1 && h("span.eyebrow", session.nameOf(who)),
        distributions.map(histogram),
      ]),
    );
  }
}
customElements.define("wc-exchange-odds", ExchangeOdds);
