/** Which token stands for which unit. Ties are kept on the server, in the battle's settings. */

import { sourcesIn } from "./actors.mjs";
import { attempt, optional } from "./common.mjs";
import { council } from "./council.mjs";
import { cornerOf, fittingYards, Ground } from "./ground.mjs";
import { restoreLook } from "./looks.mjs";

/** @typedef {Map<string, TokenDocument.Implementation | null>} Pairs Tokens by unit; null unties. */

/**
 * @param {Record<string, any>} vtt A battle's `settings.vtt`.
 * @returns {WC.Ties | null}
 */
export function readTies({ scene, yards, tokens }) {
  return typeof scene === "string" && yards > 0 && tokens ? { scene, yards, tokens } : null;
}

/** @param {string} battle */
export async function tiesOf(battle) {
  return readTies((await council.line().call("battle.configure", { battle, settings: {} })).vtt);
}

/**
 * Tie units to tokens. Until the battle starts a unit goes to its token; after that the token goes to it.
 * @param {string} battle
 * @param {Scene.Implementation} scene Ties on any other scene are dropped.
 * @param {Pairs} pairs
 * @param {{yards?: number, deploy?: boolean}} [options] Without `deploy`, units stay where they are.
 */
export async function tie(battle, scene, pairs, { yards, deploy = true } = {}) {
  const line = council.line();
  const { view } = await line.call("battle.get", { battle });
  const old = await tiesOf(battle);
  const kept = old?.scene === scene.id ? old : null;
  const taken = [...pairs.values()].map((token) => token?.id);
  const tokens = Object.fromEntries([
    ...Object.entries(kept?.tokens ?? {}).filter(([unit, id]) => !pairs.has(unit) && !taken.includes(id)),
    ...[...pairs].flatMap(([unit, token]) => (token ? [[unit, token.id]] : [])),
  ]);
  const ties = { scene: scene.id, yards: yards ?? kept?.yards ?? fittingYards(scene, view.board), tokens };
  if (deploy && !view.started) {
    const ground = new Ground(scene, view.board, ties.yards);
    // Read first: each command has the lease's holder move the tokens, by the scale that it still knows.
    const places = view.units.flatMap(({ id }) => {
      const token = (pairs.has(id) || ties.yards !== kept?.yards) && scene.tokens.get(tokens[id] ?? "");
      const place = token && ground.placeOf(token, cornerOf(token));
      return place ? [{ type: "place", unit: id, ...place }] : [];
    });
    for (const command of places) await attempt(() => council.command(battle, command));
  }
  await line.call("battle.configure", { battle, settings: { vtt: ties } });
  for (const id of Object.values(old?.tokens ?? {})) {
    const token = game.scenes.get(old?.scene ?? "")?.tokens.get(id);
    if (token && !(kept && Object.values(tokens).includes(id))) {
      await optional("mark a token", () => restoreLook(token));
    }
  }
  // This also wakes the lease's holder, who moves the tokens.
  await line.call("vtt.claim", { battle });
}

/**
 * Pair untied units with those of these tokens that have their actor or, failing that, their name.
 * @param {string} battle
 * @param {TokenDocument.Implementation[]} tokens
 * @returns {Promise<Pairs>}
 */
export async function matches(battle, tokens) {
  const { sheets, settings } = await council.line().call("battle.setup", { battle });
  const ties = readTies(settings.vtt);
  const scene = tokens[0]?.parent;
  const tied = Object.entries(ties && ties.scene === scene?.id ? ties.tokens : {}).filter(
    ([unit, id]) => unit in sheets && scene?.tokens.has(id),
  );
  const free = new Set(tokens.filter((token) => !tied.some(([, id]) => id === token.id)));
  /** @type {((token: TokenDocument.Implementation, sheet: any) => boolean)[]} */
  const tests = [
    (token, sheet) => sourcesIn(sheet)[0] === token.actor?.uuid && !!token.actor,
    (token, sheet) => sourcesIn(sheet)[0] === `Actor.${token.actorId}`,
    (token, sheet) => sourcesIn(sheet).includes(token.actor?.uuid ?? ""),
    (token, sheet) => token.name === sheet.name,
  ];
  /** @type {Pairs} */
  const pairs = new Map();
  for (const fits of tests) {
    for (const [unit, sheet] of Object.entries(sheets)) {
      if (pairs.has(unit) || tied.some(([one]) => one === unit)) continue;
      const token = [...free].find((one) => fits(one, sheet));
      if (token && free.delete(token)) pairs.set(unit, token);
    }
  }
  return pairs;
}

/**
 * Make plain tokens for these units, but not for hidden ones, whose places must stay off the scene.
 * @param {WC.Seen} seen
 * @param {Scene.Implementation} scene
 * @param {WC.UnitView[]} units
 * @param {number} yards
 */
export async function makeTokens({ battle, view }, scene, units, yards) {
  const ground = new Ground(scene, view.board, yards);
  const shown = view.units.filter((unit) => !unit.hidden);
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  /** @type {Pairs} */
  const pairs = new Map();
  for (const unit of shown.filter((one) => units.some(({ id }) => id === one.id))) {
    const corner = ground.cornerFor(unit, shown, { width: 1, height: 1 });
    if (!corner) continue;
    const disposition = unit.side === view.sides[0].id ? FRIENDLY : HOSTILE;
    const src = `icons/svg/${unit.side === view.sides[0].id ? "shield" : "sword"}.svg`;
    const displayName = CONST.TOKEN_DISPLAY_MODES.ALWAYS;
    const data = { name: unit.name, ...corner, disposition, displayName, texture: { src } };
    const [token] = (await scene.createEmbeddedDocuments("Token", [data])) ?? [];
    if (token) pairs.set(unit.id, token);
  }
  await tie(battle, scene, pairs, { yards, deploy: false });
}
