/** Foundry's actors as the server's Characters, and keeping them in step. Actors are known by uuid. */

import { messageOf, optional, tell } from "./common.mjs";
import { council } from "./council.mjs";

const SETTLE_MS = 400;

/**
 * The actors in anything that a GM can drop or pick: an actor, a token, a folder, or the uuid of one.
 * @param {unknown} thing
 * @returns {Promise<Actor.Implementation[]>}
 */
export async function actorsIn(thing) {
  const { Actor, Folder, TokenDocument } = foundry.documents;
  if (typeof thing === "string") return actorsIn(await foundry.utils.fromUuid(thing));
  if (Array.isArray(thing)) return (await Promise.all(thing.map(actorsIn))).flat();
  if (thing instanceof Actor) return [thing];
  if (thing instanceof TokenDocument || thing instanceof foundry.canvas.placeables.Token) {
    return actorsIn(thing.actor);
  }
  if (thing instanceof Folder && thing.type === "Actor") {
    // A compendium's folder holds only index entries.
    const entries = [thing, ...thing.getSubfolders(true)].flatMap((folder) => folder.contents);
    return actorsIn(entries.map((entry) => entry.uuid));
  }
  return [];
}

/**
 * Stored data holds zero or nothing for many derived values, so the prepared ones are sent beside it.
 * @param {Actor.Implementation} actor
 * @param {string[]} paths
 */
export function liveValues(actor, paths) {
  const values = paths.map((path) => [path, foundry.utils.getProperty(actor, path)]);
  return Object.fromEntries(
    values.filter(([, value]) => ["number", "string", "boolean"].includes(typeof value)),
  );
}

/**
 * @param {Actor.Implementation} actor
 * @param {string[]} paths
 * @returns {WC.Actor}
 */
function describe(actor, paths) {
  return {
    actor: { ...actor.toObject(), name: actor.token?.name || actor.name },
    system: game.system.id,
    live: liveValues(actor, paths),
    source: actor.uuid,
    player: actor.hasPlayerOwner,
  };
}

async function livePaths() {
  return (await council.line().call("actor.paths", { system: game.system.id })).paths;
}

/**
 * Whether the server has a reader for this game system and, if not, where it thinks each trait is kept.
 * @param {Actor.Implementation} actor
 */
export function suggestion(actor) {
  return council.line().call("actor.suggest", describe(actor, []));
}

/**
 * An actor that cannot be read is reported and left out.
 * @param {unknown} things
 */
export async function readActors(things) {
  const actors = await actorsIn(things);
  const paths = await livePaths();
  const characters = [];
  for (const actor of actors) {
    try {
      characters.push((await council.line().call("actor.read", describe(actor, paths))).character);
    } catch (error) {
      tell("error", `${actor.name} could not be read. ${messageOf(error)}`);
    }
  }
  return characters;
}

/**
 * Send again the actors that unfinished battles use. A deleted one leaves its units as they were.
 * @param {(source: string) => boolean} wanted
 */
export async function syncActors(wanted) {
  const { sources } = await council.line().call("actor.sources", {});
  const actors = await actorsIn(sources.filter(wanted));
  const paths = actors.length ? await livePaths() : [];
  for (const actor of actors) {
    await optional(`sync ${actor.name}`, async () => {
      const { battles } = await council.line().call("actor.sync", describe(actor, paths));
      if (battles.length) tell("info", `${actor.name} has changed. The table's log says how.`);
    });
  }
}

/**
 * The uuids of the actors anywhere in a unit sheet or a side.
 * @param {unknown} data
 * @returns {string[]}
 */
export function sourcesIn(data) {
  if (typeof data !== "object" || data === null) return [];
  if ("traits" in data && "source" in data) return typeof data.source === "string" ? [data.source] : [];
  return Object.values(data).flatMap(sourcesIn);
}

const CHANGES = /** @type {const} */ ([
  "updateActor",
  "updateToken",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
]);

/** Syncs every actor once, and then each as it changes. */
export class ActorWatch {
  /** @type {Set<string>} */
  #changed = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #hooks = CHANGES.map((hook) => ({
    hook,
    id: Hooks.on(hook, (/** @type {foundry.abstract.Document.Any} */ changed) => this.#note(changed)),
  }));

  constructor() {
    optional("sync the actors", () => syncActors(() => true));
  }

  close() {
    clearTimeout(this.#timer);
    for (const { hook, id } of this.#hooks) Hooks.off(hook, id);
  }

  /** @param {foundry.abstract.Document.Any | null} changed An actor, or its token, item or effect. */
  #note(changed) {
    if (changed instanceof foundry.documents.TokenDocument) {
      if (!changed.actorLink) this.#note(changed.actor);
    } else if (changed instanceof foundry.documents.Actor) {
      this.#changed.add(changed.uuid);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#sync(), SETTLE_MS);
    } else if (changed) {
      this.#note(changed.parent);
    }
  }

  #sync() {
    const changed = [...this.#changed];
    this.#changed.clear();
    // An unlinked token follows its base actor with no hook of its own. Its uuid ends in the base's.
    optional("sync the actors", () => syncActors((source) => changed.some((uuid) => source.endsWith(uuid))));
  }
}
