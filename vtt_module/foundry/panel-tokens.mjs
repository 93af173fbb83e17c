/** The GM's controls for tying a battle's units to a scene's tokens. */

import { attempt, button, el, entry, section, tell } from "./common.mjs";
import { fittingYards } from "./ground.mjs";
import { makeTokens, matches, readTies, tie } from "./ties.mjs";

const HIDDEN = "No token is made or moved for a hidden unit until the enemy has seen it.";

/**
 * @param {WC.Seen} seen
 * @param {WC.Setup} setup
 */
export function tokensSection(seen, setup) {
  const { battle, view } = seen;
  const ties = readTies(setup.settings.vtt);
  const tiedScene = game.scenes.get(ties?.scene ?? "");
  const tokenOf = (/** @type {WC.UnitView} */ unit) => tiedScene?.tokens.get(ties?.tokens[unit.id] ?? "");
  const untied = view.units.filter((unit) => !tokenOf(unit));
  const anyTied = untied.length < view.units.length;
  const scene = anyTied ? tiedScene : canvas.scene;
  if (!scene)
    return section(
      "Tokens",
      el("p", { className: "soft" }, "Open a scene to tie these units to its tokens."),
    );
  const yards = ties && scene === tiedScene ? ties.yards : fittingYards(scene, view.board);
  const hasPlaces = view.board.kind !== "tracks";
  const effect = !hasPlaces
    ? "Tied tokens show which units are wavering or out."
    : view.started
      ? "Tied tokens follow their units. Drag one to move its unit."
      : "A unit deploys where its token stands, and the token then follows it.";

  async function tieMatches() {
    const pairs = await matches(battle, scene?.tokens.contents ?? []);
    if (scene && pairs.size) await tie(battle, scene, pairs);
    else tell("info", "No free token on this scene has an untied unit's actor or name.");
  }

  /** @param {WC.UnitView} unit */
  const row = (unit) => {
    const options = scene.tokens.map((token) =>
      el("option", { value: token.id ?? "", defaultSelected: token === tokenOf(unit) }, label(token, scene)),
    );
    const select = el(
      "select",
      { ariaLabel: `Token for ${unit.name}` },
      el("option", { value: "" }, "No token"),
      ...options,
    );
    select.onchange = () =>
      attempt(() => tie(battle, scene, new Map([[unit.id, scene.tokens.get(select.value) ?? null]])));
    const exposed = tokenOf(unit)?.toObject().hidden === false ? ", but players can see its token" : "";
    return entry(unit.name, unit.hidden && `Hidden from the enemy${exposed}`, select);
  };

  const untieAll = () => tie(battle, scene, new Map(view.units.map((unit) => [unit.id, null])));
  const makeable = hasPlaces && untied.some((unit) => !unit.hidden);
  return section(
    "Tokens",
    el("p", { className: "soft" }, `Scene: ${scene.name}. ${effect}`),
    view.board.kind === "field" && scaleRow(seen, scene, yards),
    el(
      "div",
      { className: "row" },
      untied.length > 0 && button("Tie matching tokens", tieMatches),
      makeable && button("Make the missing tokens", () => makeTokens(seen, scene, untied, yards)),
      anyTied && button("Untie all", untieAll),
    ),
    hasPlaces && view.units.some((unit) => unit.hidden) && el("p", { className: "soft" }, HIDDEN),
    ...view.units.map(row),
  );
}

/**
 * Tokens of one name are told apart by a number.
 * @param {TokenDocument.Implementation} token
 * @param {Scene.Implementation} scene
 */
function label(token, scene) {
  const namesakes = scene.tokens.filter((other) => other.name === token.name);
  return namesakes.length > 1 ? `${token.name} #${namesakes.indexOf(token) + 1}` : token.name;
}

/**
 * @param {WC.Seen} seen
 * @param {Scene.Implementation} scene
 * @param {number} yards
 */
function scaleRow({ battle, view }, scene, yards) {
  const input = el("input", {
    type: "number",
    ariaLabel: "Yards per square",
    min: "0.1",
    step: "any",
    required: true,
    defaultValue: `${yards}`,
  });
  input.onchange = () => {
    if (input.reportValidity()) attempt(() => tie(battle, scene, new Map(), { yards: input.valueAsNumber }));
  };
  const squares = [view.board.width, view.board.height]
    .map((length) => Math.round(length / yards))
    .join(" × ");
  return entry("Yards per square", `The field is the middle ${squares} squares`, input);
}
