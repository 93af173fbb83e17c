/**
 * A GM's connection. Of all the GMs' tabs in a world, the server leases one the work that must be done
 * exactly once: posting cards, moving tokens, syncing actors and relaying for the players.
 */

import { Connection, newKey } from "../table/connection.mjs";
import { ActorWatch, syncActors } from "./actors.mjs";
import { postCards } from "./cards.mjs";
import { ID, optional, queue, tell } from "./common.mjs";
import { council, RECENT } from "./council.mjs";
import { diagnose, notAnswering, savedLink, saveLink, tryLink, versionMismatch } from "./link.mjs";
import { Relay } from "./relay.mjs";
import { TokenMirror } from "./tokens.mjs";

/** What to catch up on, in place of one battle's id. */
const EVERY_BATTLE = "every";
const ONLY_THE_LIST = "list";

/** @implements {WC.Access} */
export class Desk {
  /** @type {WC.WorldBattle[]} */
  battles = [];

  #connection;
  #trouble = "";
  #leased = false;
  /** @type {{relay: Relay, tokens: TokenMirror, actors: ActorWatch} | null} */
  #duties = null;
  #attend = queue("follow the battle", (battle) => this.#catchUp(battle));
  #post = queue("post a card", async (battle) => this.#duties && postCards(this.#connection, battle));

  /**
   * @param {string} serverUrl
   * @param {Connection} connection
   */
  constructor(serverUrl, connection) {
    this.serverUrl = serverUrl;
    this.#connection = connection;
    connection.on("vtt.changed", ({ battle }) => this.#attend(battle));
    connection.on("vtt.lease", ({ held }) => this.#lease(held));
    connection.onStatus(() => this.#review());
    game.socket.on("connect", this.#review);
    game.socket.on("disconnect", this.#review);
    if (connection.status === "open") this.#review();
  }

  get notice() {
    return this.#trouble || (this.#duties?.relay.notice ?? "");
  }

  line() {
    return this.#connection;
  }

  close() {
    game.socket.off("connect", this.#review);
    game.socket.off("disconnect", this.#review);
    this.#connection.close();
  }

  /** A tab is in its world only while it reaches both the server and Foundry. */
  #review = () =>
    optional("join the server", async () => {
      const { status, welcome } = this.#connection;
      this.#lease(false);
      if (status === "open" && welcome) {
        this.#warn(versionMismatch(welcome.version, this.serverUrl), true);
        if (!game.socket.connected) return this.#connection.call("vtt.leave", {});
        const world = { id: game.world.id, title: game.world.title, version: game.modules.get(ID).version };
        this.#lease((await this.#connection.call("vtt.join", world)).held);
        this.#attend(EVERY_BATTLE);
      } else if (status === "lost" && welcome) {
        this.#warn(notAnswering(this.serverUrl), true);
      } else if (status !== "closed") {
        const trouble = await diagnose(this.serverUrl, status);
        // A GM who is not fighting a battle today has not started the server, and needs no warning.
        if (this.#connection.status === status) this.#warn(trouble, status === "refused");
      }
    });

  /**
   * @param {string} trouble
   * @param {boolean} aloud
   */
  #warn(trouble, aloud) {
    if (aloud && trouble && trouble !== this.#trouble) tell("warn", trouble);
    this.#trouble = trouble;
    council.changed();
  }

  /** @param {boolean} held */
  #lease(held) {
    this.#leased = held;
    if (held) {
      this.#attend(EVERY_BATTLE);
    } else {
      for (const duty of Object.values(this.#duties ?? {})) duty.close();
      this.#duties = null;
    }
  }

  /** @param {string} battle The one that has changed. */
  async #catchUp(battle) {
    this.battles = (await this.#connection.call("vtt.battles", {})).battles;
    council.prune();
    if (this.#leased) {
      this.#duties ??= {
        relay: new Relay(this.serverUrl, this.battles, () => this.#attend(ONLY_THE_LIST)),
        tokens: new TokenMirror(this.#connection),
        actors: new ActorWatch(),
      };
      this.#duties.relay.update(this.battles);
    }
    // Oldest first, so that a token tied in two battles ends where the later one has it.
    for (const [at, one] of [...this.battles.entries()].reverse()) {
      if (battle === EVERY_BATTLE ? one.due || !one.over : one.battle === battle) {
        this.#post(one.battle);
        this.#duties?.tokens.update(one.battle);
      }
      if (battle === EVERY_BATTLE ? at < RECENT : one.battle === battle) await council.look(one.battle);
    }
  }
}

/** @param {Desk | null} desk */
function sitAt(desk) {
  if (council.access instanceof Desk) council.access.close();
  council.access = desk;
  council.views.clear();
  council.changed();
}

export function connectAsBefore() {
  const link = savedLink();
  if (link) sitAt(new Desk(link.serverUrl, new Connection(link.serverUrl, link.token)));
}

/**
 * Connect with a pasted link. One that fails leaves the old one in use.
 * @param {string} text
 * @returns The battle that the link names, if any.
 */
export async function connect(text) {
  const { link, connection } = await tryLink(text);
  await saveLink(text);
  sitAt(new Desk(link.serverUrl, connection));
  return link.battle;
}

export async function forgetLink() {
  await saveLink(null);
  sitAt(null);
}

/**
 * Have this world's chat take the battle's cards, and bring in what has changed on its actors.
 * @param {string} battle
 */
export async function prepare(battle) {
  await optional("claim the battle", () => council.line().call("vtt.claim", { battle }));
  await optional("sync the actors", () => syncActors((source) => !source.startsWith("Compendium.")));
}

/**
 * @param {string} battle
 * @param {Pick<WC.Advance, "expect" | "run_on">} [manner]
 */
export async function advance(battle, manner) {
  if (game.user.isGM) await prepare(battle);
  return council.line(battle).call("battle.advance", { battle, key: newKey(), ...manner });
}
