/** Keeps tied tokens and their units together: rounds move the tokens, and a GM's drag moves the unit. */

import { attempt, optional, pause, queue } from "./common.mjs";
import { council } from "./council.mjs";
import { cornerOf, Ground } from "./ground.mjs";
import { restoreLook, showUnit } from "./looks.mjs";
import { tiesOf } from "./ties.mjs";

/** Foundry can hold a move up, as when a region pauses it. */
const LONGEST_MOVE_MS = 5000;

export class TokenMirror {
  /** Bring a battle's tokens up to date. */
  update = queue("move the tokens", (battle) => this.#update(battle));

  #line;
  #closed = false;
  /** @type {Map<string, WC.Ties | null>} By battle. */
  #ties = new Map();
  /** @type {Map<string, WC.Point>} Where the GM has dropped each token, by uuid. */
  #dragged = new Map();
  /** @type {Map<string, WC.Point>} Where each was last sent from here, which tells a move from a drag. */
  #sent = new Map();
  #hook = Hooks.on("updateToken", (token, changed, _options, user) => {
    if (("x" in changed || "y" in changed) && game.users.get(user)?.isGM) this.#moved(token);
  });

  /** @param {WC.Transport} line */
  constructor(line) {
    this.#line = line;
  }

  close() {
    this.#closed = true;
    Hooks.off("updateToken", this.#hook);
  }

  /** @param {TokenDocument.Implementation} token */
  #moved(token) {
    const corner = cornerOf(token);
    const sent = this.#sent.get(token.uuid);
    if (sent?.x === corner.x && sent.y === corner.y) return;
    this.#sent.delete(token.uuid);
    const owner = council.access?.battles.find(({ battle, over }) => {
      const ties = this.#ties.get(battle);
      return (
        !over &&
        ties &&
        ties.scene === token.parent?.id &&
        Object.values(ties.tokens).includes(token.id ?? "")
      );
    });
    if (!owner) return;
    this.#dragged.set(token.uuid, corner);
    this.update(owner.battle);
  }

  /** @param {string} battle */
  async #update(battle) {
    const ties = await tiesOf(battle);
    const scene = game.scenes.get(ties?.scene ?? "");
    this.#ties.set(battle, ties);
    if (!ties || !scene) return;
    const tied = Object.entries(ties.tokens).flatMap(([unit, id]) => {
      const token = scene.tokens.get(id);
      return token ? [{ unit, token }] : [];
    });
    const look = async () => (await this.#line.call("battle.get", { battle })).view;
    let view = await look();
    const ground = new Ground(scene, view.board, ties.yards);
    for (const { unit, token } of tied) {
      const corner = this.#dragged.get(token.uuid);
      const place = this.#dragged.delete(token.uuid) && ground.placeOf(token, corner);
      // If the rules refuse the place, the GM is told why and the token goes back.
      if (place && (await attempt(() => council.command(battle, { type: "place", unit, ...place })))) {
        view = await look();
      }
    }
    if (this.#closed) return;
    // Every browser can read every token, hidden or not, so nothing of a hidden unit is written.
    const shown = view.units.filter((unit) => !unit.hidden);
    const work = tied.map(async ({ unit: id, token }) => {
      const unit = shown.find((one) => one.id === id);
      const corner = unit && !this.#dragged.has(token.uuid) && ground.moveFor(unit, shown, token);
      if (corner) await optional("move a token", () => this.#move(token, corner));
      const struckOff = !view.started && !view.units.some((one) => one.id === id);
      await optional("mark a token", () => (struckOff ? restoreLook(token) : showUnit(token, unit)));
    });
    await Promise.race([Promise.all(work), pause(LONGEST_MOVE_MS)]);
  }

  /**
   * The rules have already decided where the unit gets to, so the scene's walls have no say.
   * @param {TokenDocument.Implementation} token
   * @param {WC.Point} corner
   */
  #move(token, corner) {
    this.#sent.set(token.uuid, corner);
    return token.move(corner, {
      constrainOptions: { ignoreWalls: true, ignoreCost: true },
      showRuler: false,
    });
  }
}
