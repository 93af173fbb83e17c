/** A map of regions. Each one's land is all that lies nearer to it than to any other; roads join neighbours. */

import { h } from "../ui/dom.mjs";
import { armsShapes, sideClass } from "../ui/icons.mjs";
import { arrow, COUNTER, counter, moveTo, pathOf, pin } from "./ink.mjs";

/** @import { Marks } from "./ink.mjs" */
/** @import { Camera } from "./viewport.mjs" */

const ABREAST = 3;

/** @type {WeakMap<WC.Board, WC.Point[][]>} */
const borders = new WeakMap();

/**
 * @param {WC.Board} board
 * @param {WC.UnitView[]} units
 * @param {Marks} marks
 * @param {Camera} camera
 */
export function drawRegions(board, units, marks, camera) {
  const { regions } = board;
  const cells = borders.get(board) ?? regions.map((region) => roughen(cell(region, board), board));
  borders.set(board, cells);
  const places = new Map(regions.map((region) => [region.id, camera.at(region)]));
  const size = Math.max(
    0.36,
    Math.min(0.85, (camera.scale * Math.sqrt((board.width * board.height) / (regions.length || 1))) / 200),
  );
  const present = units.filter(({ standing }) => standing === "fighting" || standing === "wavering");
  const pieces = [...Map.groupBy(present, ({ region }) => places.get(region ?? ""))].flatMap(
    ([place, group]) => {
      // A crowd stands in smaller pieces, so that it stays within its region.
      const abreast = Math.max(ABREAST, Math.ceil(Math.sqrt(group.length * 1.6)));
      const own = (size * ABREAST) / abreast;
      const pitch = (COUNTER + 7) * own;
      return group.flatMap((unit, index) => {
        const row = Math.floor(index / abreast);
        const across = (index % abreast) - (Math.min(abreast, group.length - row * abreast) - 1) / 2;
        return place
          ? [
              {
                unit,
                own,
                at: { x: place.x + across * pitch, y: place.y + 5 + 9 * size + (row + 0.5) * pitch },
              },
            ]
          : [];
      });
    },
  );
  const roads = regions.flatMap((from) =>
    regions
      .filter((to) => from.id < to.id && (from.neighbours.includes(to.id) || to.neighbours.includes(from.id)))
      .map((to) =>
        h("path.road", {
          class: [from.kind, to.kind].includes("sea") && "by-sea",
          d: pathOf([camera.at(from), camera.at(to)]),
        }),
      ),
  );
  return [
    h(
      "g",
      { "clip-path": "url(#sheet)" },
      regions.map((region, index) => territory(region, `${pathOf(cells[index].map(camera.at))}z`, marks)),
    ),
    h("g", roads),
    h(
      "g",
      pieces.map(({ unit, at }) => {
        const stops = unit.route
          .filter((id, step) => step > 0 || id !== unit.region)
          .flatMap((id) => places.get(id) ?? []);
        return stops.length > 0 && arrow([at, ...stops], sideClass(marks.sideIndex(unit.side)), 12);
      }),
    ),
    h(
      "g",
      regions.map((region) => seat(region, camera.at(region), marks, size)),
    ),
    h(
      "g",
      pieces.map(({ unit, at, own }) => counter(unit, at, marks, own)),
    ),
    marks.pins?.map((point) => pin(camera.at(point))),
  ];
}

/**
 * @param {WC.RegionView} region
 * @param {string} d
 * @param {Marks} marks
 */
function territory({ id, name, kind, holder, lines }, d, marks) {
  return h(
    "g.territory",
    {
      key: id,
      class: [kind, holder && sideClass(marks.sideIndex(holder)), marks.selected.includes(id) && "selected"],
      "data-region": id,
    },
    h("title", [name, ...lines].join("\n")),
    h("path.ground", { d }),
    kind === "sea" && h("path.waves", { d, fill: "url(#texture-water)" }),
    holder && kind !== "sea" && h("path.held", { d }),
  );
}

/**
 * @param {WC.RegionView} region
 * @param {WC.Point} at
 * @param {Marks} marks
 * @param {number} size
 */
function seat({ id, name, kind, holder }, at, marks, size) {
  const index = marks.sideIndex(holder);
  const selected = marks.selected.includes(id);
  return h(
    "g.region",
    {
      key: id,
      class: [kind, sideClass(index)],
      transform: moveTo(at),
      "data-region": id,
      "data-feature": id,
    },
    (selected || marks.targets.includes(id)) && h("circle.halo", { r: 14, class: !selected && "target" }),
    h(
      "g",
      { transform: `scale(${0.4 + size * 0.7})` },
      holder ? h("g", { transform: "translate(-12 -12)" }, armsShapes(index)) : h("circle.town", { r: 7 }),
    ),
    h("text.map-label.region-label", { y: -6 - 11 * size, "font-size": 4 + 13 * size }, name),
  );
}

/**
 * The map's rectangle, cut by the line half way to each other region.
 * @param {WC.RegionView} own
 * @param {WC.Board} board
 */
function cell(own, { width, height, regions }) {
  // It starts beyond the map's edge, so that roughening leaves no gap there.
  let corners = [
    [-0.1, -0.1],
    [1.1, -0.1],
    [1.1, 1.1],
    [-0.1, 1.1],
  ].map(([x, y]) => ({ x: x * width, y: y * height }));
  for (const other of regions) {
    if (other.x === own.x && other.y === own.y) continue;
    const beyond = (/** @type {WC.Point} */ { x, y }) =>
      (x - (own.x + other.x) / 2) * (other.x - own.x) + (y - (own.y + other.y) / 2) * (other.y - own.y);
    corners = corners.flatMap((from, index, all) => {
      const to = all[(index + 1) % all.length];
      const [a, b] = [beyond(from), beyond(to)];
      return [...(a <= 0 ? [from] : []), ...(a * b < 0 ? [between(from, to, a / (a - b))] : [])];
    });
  }
  return corners;
}

/**
 * Make straight borders wander. The wander depends only on the place, so neighbours agree on it.
 * @param {WC.Point[]} corners
 * @param {WC.Board} board
 */
function roughen(corners, { width, height }) {
  const unit = Math.max(width, height) / 100;
  const wander = (/** @type {number} */ a, /** @type {number} */ b) =>
    unit *
    (1.3 * Math.sin((a * 0.21 + b * 0.07) / unit) +
      0.6 * Math.sin((a * 0.57 - b * 0.31) / unit) +
      0.25 * Math.sin((a * 1.7 + b * 0.9) / unit));
  return corners.flatMap((from, index) => {
    const to = corners[(index + 1) % corners.length];
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / unit + 0.01);
    return Array.from({ length: steps }, (_, step) => {
      const { x, y } = between(from, to, step / steps);
      return { x: x + wander(y, x), y: y + wander(x, y) };
    });
  });
}

/**
 * @param {WC.Point} from
 * @param {WC.Point} to
 * @param {number} share
 */
function between(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
