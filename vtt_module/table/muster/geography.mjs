/** Changes to a scenario's regions. Neighbours always name each other. */

import { t } from "../ui/words.mjs";
import { blank, child, itemOf } from "./schema.mjs";

/** @import { Kit } from "./kit.mjs" */
/** @import { Json } from "./schema.mjs" */

/**
 * The size of a scenario's field or map, which may be left to the schema's defaults.
 * @param {Kit} kit
 * @param {Json} scenario
 */
export function boardSize(kit, scenario) {
  const key = kit.about.board === "field" ? "field" : "map";
  const length = (/** @type {string} */ name) =>
    Math.max(1, scenario[key]?.[name] ?? blank(child(child(kit.scenario, key), name)));
  return { width: length("width"), height: length("height") };
}

/**
 * @param {Kit} kit
 * @param {Json} fields
 */
export function newRegion(kit, fields) {
  return { ...blank(itemOf(child(kit.scenario, "regions"))), neighbours: [], ...fields };
}

/**
 * Three regions in a row, for a new map to grow from.
 * @param {Kit} kit
 */
export function firstRegions(kit) {
  const { width, height } = boardSize(kit, {});
  const names = [t("The West"), t("The Marches"), t("The East")];
  const regions = names.map((name, at) =>
    newRegion(kit, {
      name,
      x: Math.round(width * (0.2 + at * 0.3)),
      y: Math.round(height * (at % 2 ? 0.4 : 0.55)),
    }),
  );
  return { regions: joined(joined(regions, regions[0].id, regions[1].id), regions[1].id, regions[2].id) };
}

/**
 * The regions with two of them made neighbours or, if they already were, parted.
 * @param {Json[]} regions
 * @param {string} one
 * @param {string} other
 */
export function joined(regions, one, other) {
  const across = { [one]: other, [other]: one };
  const were = regions.some(({ id, neighbours }) => neighbours?.includes(across[id]));
  return regions.map((region) => {
    if (!Object.hasOwn(across, region.id)) return region;
    const rest = (region.neighbours ?? []).filter((/** @type {string} */ id) => id !== across[region.id]);
    return { ...region, neighbours: were ? rest : [...rest, across[region.id]] };
  });
}

/**
 * The scenario's regions and sides with one region gone. Its units go to a neighbour.
 * @param {Json} scenario
 * @param {Json} gone
 */
export function withoutRegion({ regions, sides }, gone) {
  const left = /** @type {Json[]} */ (regions)
    .filter(({ id }) => id !== gone.id)
    .map(
      (region) =>
        /** @type {Json} */ ({
          ...region,
          neighbours: region.neighbours?.filter((/** @type {string} */ id) => id !== gone.id),
        }),
    );
  const refuge = gone.neighbours?.[0] ?? left[0]?.id;
  const moved = (/** @type {Json} */ unit) => (unit.region === gone.id ? { ...unit, region: refuge } : unit);
  return {
    regions: left,
    sides: sides.map((/** @type {Json} */ side) => ({ ...side, units: side.units.map(moved) })),
  };
}
