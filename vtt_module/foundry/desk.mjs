/**
 * A GM's connection. Of all the GMs' tabs in a world, the server leases one the work that must be done
 * exactly once: posting cards, moving tokens, syncing actors and relaying for the players.
 */

import { Connection, newKey } from "../table/connection.mjs";
import { ActorWatch, syncActors } from "./actors.mjs";
import { postCards } from "./cards.mjs";
import { ID, optional, queue, tell } from "./common.mjs";
import { council, RECENT } from "./council.mjs";
import { diagnose, savedLink, saveLink, tryLink, versionMismatch } from "./link.mjs";
import { Relay } from "./relay.mjs";
import { TokenMirror } from "./tokens.mjs";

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
        this.#attend("");
      } else if (status !== "closed") {
        const trouble = await diagnose(this.serverUrl, status);
        // A GM who is not fighting a battle today has not started the server, and needs no warning.
        if (this.#connection.status === status) this.#warn(trouble, status === "refused" || !!welcome);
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
      this.#attend("");
    } else {
      for (const duty of Object.values(this.#duties ?? {})) duty.close();
      this.#duties = null;
    }
  }

  /** @param {string} battle The one that has changed, or "" for any that may have. */
  async #catchUp(battle) {
    this.battles = (await this.#connection.call("vtt.battles", {})).battles;
    council.prune();
    if (this.#leased) {
      this.#duties ??= {
        relay: new Relay(this.serverUrl, this.battles),
        tokens: new TokenMirror(this.#connection),
        actors: new ActorWatch(),
      };
      this.#duties.relay.update(this.battles);
    }
    // Oldest first, so that a token tied in two battles ends where the later one has it.
    for (const [at, one] of [...this.battles.entries()].reverse()) {
      if (battle ? one.battle === battle : one.due || !one.over) {
        this.#post(one.battle);
        this.#duties?.tokens.update(one.battle);
      }
      if (battle ? one.battle === battle : at < RECENT) await council.look(one.battle);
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
 * @param {number} [expect] The revision that the GM was looking at.
 */
export async function advance(battle, expect) {
  if (game.user.isGM) await prepare(battle);
  return council.line(battle).call("battle.advance", { battle, key: newKey(), expect });
}
