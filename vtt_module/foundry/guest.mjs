/** A player's way to the server: Connections whose frames go through Foundry to the GM's browser. */

import { Connection, newKey } from "../table/connection.mjs";
import { optional, queue, tell } from "./common.mjs";
import { council } from "./council.mjs";
import { greet, leaks, listen, send } from "./wire.mjs";

const HEARTBEAT_MS = 20_000;
const WAITING = "Waiting for the GM's Foundry to connect to War Council.";
const LEAK =
  "This Foundry would show your orders to the other players, so the table is shut here. " +
  "Ask the GM for a link to open in a browser.";

/** @typedef {{user: string, id: string}} RelayAddress */

/** Stands in for a Connection's WebSocket. It never calls `onopen`, since the GM's end signs in. */
class Tunnel {
  id = newKey();
  /** @type {RelayAddress | null} */
  relay = null;
  /** @type {WebSocket["onopen"]} */
  onopen = null;
  /** @type {((event: MessageEvent) => void) | null} */
  onmessage = null;
  /** @type {((event: CloseEvent) => void) | null} */
  onclose = null;

  /**
   * @param {string} battle
   * @param {Map<string, Tunnel>} open
   */
  constructor(battle, open) {
    this.battle = battle;
    this.open = open.set(this.id, this);
  }

  /** @param {RelayAddress} relay */
  dig(relay) {
    this.relay = relay;
    this.#send({ kind: "open", battle: this.battle });
  }

  /** @param {unknown} text */
  send(text) {
    this.#send({ kind: "frame", text });
  }

  close(code = 1000, reason = "") {
    if (!this.open.delete(this.id)) return;
    this.#send({ kind: "close" });
    this.onclose?.(new CloseEvent("close", { code, reason }));
  }

  /** @param {import("./wire.mjs").Message} message */
  #send(message) {
    if (this.relay) send([this.relay.user], { ...message, relay: this.relay.id, tunnel: this.id });
  }
}

/** @implements {WC.Access} */
export class Guest {
  /** @type {WC.Listed[]} */
  battles = [];
  notice = WAITING;

  /** @type {RelayAddress | null} */
  #relay = null;
  #answered = false;
  /** @type {Map<string, Tunnel>} */
  #tunnels = new Map();
  /** @type {Map<string, Connection>} By battle. */
  #lines = new Map();
  #look = queue("follow the battle", (battle) => council.look(battle));

  constructor() {
    listen((message, sender) => {
      if (sender.isGM) this.#receive(message, sender.id);
    });
    Hooks.on("userConnected", (user, connected) => {
      if (!connected && user.id === this.#relay?.user) this.#use(null);
    });
    // Foundry does not replay what was missed, so tunnels start afresh.
    game.socket.on("disconnect", () => this.#use(null));
    game.socket.on("connect", () => this.#hello());
    setInterval(() => {
      if (!this.#answered) this.#use(null);
      this.#hello();
    }, HEARTBEAT_MS);
    this.#hello();
  }

  /** @param {string} battle */
  line(battle) {
    const line = this.#lines.get(battle);
    if (!line) throw new Error(this.notice || "The GM has not seated you in that battle.");
    return line;
  }

  #hello() {
    const gms = game.users.filter((user) => user.isGM).map((user) => user.id);
    this.#answered = false;
    greet(gms, { kind: "hello" });
  }

  /**
   * @param {import("./wire.mjs").Message} message
   * @param {string} user
   */
  #receive(message, user) {
    const tunnel = this.#tunnels.get(message.tunnel);
    if (message.kind === "here") this.#hello();
    if (message.kind === "gone" && message.relay === this.#relay?.id) this.#use(null);
    if (message.kind === "frame") tunnel?.onmessage?.(new MessageEvent("message", { data: message.text }));
    if (message.kind === "close") tunnel?.close(message.code, message.reason);
    if (message.kind === "seats") {
      this.#answered = true;
      this.#seat(leaks(user) ? [] : message.battles);
      this.#use(leaks(user) ? null : { user, id: message.relay }, leaks(user) ? LEAK : WAITING);
    }
  }

  /**
   * A Connection whose tunnel closes asks for another, and sends its unanswered orders down that.
   * @param {RelayAddress | null} relay
   * @param {string} lack What to tell the user if there is none.
   */
  #use(relay, lack = WAITING) {
    this.#relay = relay;
    this.notice = relay ? "" : lack;
    for (const tunnel of [...this.#tunnels.values()]) {
      if (tunnel.relay && tunnel.relay.id !== relay?.id) tunnel.close(1001, WAITING);
      else if (relay && !tunnel.relay) tunnel.dig(relay);
    }
    council.prune();
  }

  /** @param {WC.Listed[]} battles */
  #seat(battles) {
    for (const [battle, line] of this.#lines) {
      if (line.status !== "refused" && battles.some((one) => one.battle === battle)) continue;
      line.close();
      this.#lines.delete(battle);
      council.views.delete(battle);
    }
    for (const { battle, title, over } of battles) {
      if (!this.#lines.has(battle)) this.#follow(battle);
      if (!over && !this.battles.some((one) => one.battle === battle)) {
        tell("info", `You have a seat in ${title}. Open it with the rook in the token controls.`);
      }
    }
    this.battles = battles;
  }

  /** @param {string} battle */
  #follow(battle) {
    const line = new Connection(location.href, "", () => {
      const tunnel = new Tunnel(battle, this.#tunnels);
      if (this.#relay) tunnel.dig(this.#relay);
      return tunnel;
    });
    this.#lines.set(battle, line);
    line.on("battle.changed", () => this.#look(battle));
    line.onStatus((status) => {
      // The GM may have given this user another seat in place of the one taken back.
      if (status === "refused") setTimeout(() => this.#hello(), 500);
      if (status !== "open") return;
      // The table shares this watch, and wants touches.
      optional("follow the battle", () => line.call("battle.watch", { battle, touches: true }));
      this.#look(battle);
    });
  }
}
