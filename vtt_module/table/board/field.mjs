/** A field in yards: grid, terrain, range rings, order arrows, counters and their names. */

import { h } from "../ui/dom.mjs";
import { sideClass } from "../ui/icons.mjs";
import { t } from "../ui/words.mjs";
import { arrow, COUNTER, counter, moveTo, pathOf, pin, roundLength } from "./ink.mjs";
import { captionOf, terrain } from "./terrain.mjs";

/** @import { Marks } from "./ink.mjs" */
/** @import { Camera } from "./viewport.mjs" */
/** @typedef {{unit: WC.UnitView, ground: WC.Point, at: WC.Point}} Piece */
/** @typedef {WC.Point & {width: number, height: number}} Box Its `x` and `y` are its centre. */

const LONGEST_NAME = 24;
/** About how many pixels a label's letters are wide and high. */
const [LETTER, LINE] = [6.3, 13];

/**
 * @param {WC.Board} board
 * @param {WC.UnitView[]} units
 * @param {Marks} marks
 * @param {Camera} camera
 */
export function drawField(board, units, marks, camera) {
  const size = Math.max(
    0.6,
    Math.min(1, camera.width / 520, camera.height / 400, Math.sqrt(40 / (units.length || 1))),
  );
  const pieces = units.flatMap((unit) =>
    unit.position && unit.standing !== "withdrawn"
      ? [{ unit, ground: camera.at(unit.position), at: camera.at(unit.position) }]
      : [],
  );
  const [fallen, standing] = [true, false].map((dead) =>
    pieces.filter(({ unit }) => (unit.standing === "defeated") === dead),
  );
  spread(standing, (COUNTER + 6) * size);
  const side = (/** @type {WC.UnitView} */ unit) => sideClass(marks.sideIndex(unit.side));
  const taken = standing.map(({ at }) => ({ ...at, width: COUNTER * size, height: COUNTER * size }));
  const first = standing.toSorted(
    (a, b) => Number(marks.selected.includes(b.unit.id)) - Number(marks.selected.includes(a.unit.id)),
  );
  const selected = standing.filter(({ unit }) => marks.selected.includes(unit.id));
  const gap = (COUNTER / 2) * size;
  return [
    h(
      "g",
      { "clip-path": "url(#sheet)" },
      grid(board, camera),
      board.features.map((feature) => terrain(feature, camera, marks.selected.includes(feature.id))),
      standing.map(({ unit, ground }) =>
        h("circle.footprint", {
          class: side(unit),
          cx: ground.x,
          cy: ground.y,
          r: (unit.radius ?? 0) * camera.scale,
        }),
      ),
      selected.map(({ unit, ground }) =>
        unit.rings.map(({ yards }) =>
          h("circle.ring", { class: side(unit), cx: ground.x, cy: ground.y, r: yards * camera.scale }),
        ),
      ),
    ),
    h(
      "g",
      fallen.map(({ unit, at }) => counter(unit, at, marks, size * 0.65)),
    ),
    h(
      "g",
      standing.map(({ unit, at }) => {
        const foe = standing.find((other) => other.unit.id === unit.target);
        return [
          unit.goal && arrow([at, camera.at(unit.goal)], `march ${side(unit)}`),
          foe && arrow([at, foe.at], side(unit), gap + 5),
        ];
      }),
    ),
    h(
      "g",
      standing.map(({ unit, at }) => counter(unit, at, marks, size)),
    ),
    h(
      "g",
      first.map(({ unit, at }) => label(unit.name, at, gap + 4, taken, `unit-label ${side(unit)}`)),
      board.features.map((feature) => label(captionOf(feature), camera.at(feature), 0, taken, "place-label")),
      selected.length === 1 &&
        ringLabels(selected[0], camera.scale, taken, `ring-label ${side(selected[0].unit)}`),
    ),
    marks.pins?.map((point) => pin(camera.at(point))),
    scaleBar(camera),
  ];
}

/**
 * Nudge counters apart until none hides another. Footprints stay where the units really are.
 * @param {Piece[]} pieces
 * @param {number} room
 */
function spread(pieces, room) {
  for (let pass = pieces.length > 150 ? 2 : 12; pass > 0; pass--) {
    for (const [index, { at: a }] of pieces.entries()) {
      for (const { at: b } of pieces.slice(index + 1)) {
        const axis = Math.abs(a.x - b.x) > Math.abs(a.y - b.y) ? "x" : "y";
        const push = ((room - Math.abs(a[axis] - b[axis])) / 2) * (a[axis] < b[axis] ? 1 : -1);
        if (Math.abs(a[axis] - b[axis]) >= room) continue;
        a[axis] -= push;
        b[axis] += push;
      }
    }
  }
}

/**
 * A name in the first free place round `at`, or nothing where the map is too crowded for it.
 * @param {string} name
 * @param {WC.Point} at
 * @param {number} gap
 * @param {Box[]} taken Gains the label's box.
 * @param {string} kind
 */
function label(name, at, gap, taken, kind) {
  const text = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
  const [width, height] = [text.length * LETTER, LINE];
  const [across, down] = gap ? [gap + width / 2 + 2, gap + 7] : [width / 2 + 24, 34];
  const offsets = [
    ...(gap ? [] : [[0, 0]]),
    [0, down],
    [0, -down - 2],
    [across, 0],
    [-across, 0],
    [0, down + height + 1],
    [0, -down - height - 3],
  ];
  return inscribe(
    text,
    offsets.map(([right, below]) => ({ x: at.x + right, y: at.y + below })),
    taken,
    kind,
  );
}

/**
 * @param {string} text
 * @param {WC.Point[]} spots Tried in turn.
 * @param {Box[]} taken
 * @param {string} kind
 */
function inscribe(text, spots, taken, kind) {
  const [width, height] = [text.length * LETTER, LINE];
  const spot = spots.find(({ x, y }) =>
    taken.every(
      (other) =>
        2 * Math.abs(x - other.x) >= width + other.width ||
        2 * Math.abs(y - other.y) >= height + other.height,
    ),
  );
  if (!spot) return null;
  taken.push({ ...spot, width, height });
  return h("text.map-label", { class: kind, x: spot.x, y: spot.y + 4 }, text);
}

/**
 * The names of a unit's rings, each at the first free place along its ring.
 * @param {Piece} piece
 * @param {number} scale
 * @param {Box[]} taken
 * @param {string} kind
 */
function ringLabels({ unit, ground }, scale, taken, kind) {
  return unit.rings.map(({ label, yards }) => {
    const spots = [2, 3, 1, 6, 5, 7, 4, 0].map((eighths) => {
      const angle = (eighths * Math.PI) / 4;
      return { x: ground.x + yards * scale * Math.cos(angle), y: ground.y + yards * scale * Math.sin(angle) };
    });
    return inscribe(
      t("{label}, {yards} yd", { label, yards: Math.round(yards - (unit.radius ?? 0)) }),
      spots,
      taken,
      kind,
    );
  });
}

/**
 * @param {WC.Board} board
 * @param {Camera} camera
 */
function grid({ width, height }, camera) {
  const step = roundLength(60 / camera.scale);
  const [origin, end] = [camera.at({ x: 0, y: 0 }), camera.at({ x: width, y: height })];
  const pitch = step * camera.scale;
  const lines = [];
  for (let x = origin.x % pitch; x < camera.width; x += pitch)
    lines.push(
      pathOf([
        { x, y: origin.y },
        { x, y: end.y },
      ]),
    );
  for (let y = origin.y % pitch; y < camera.height; y += pitch)
    lines.push(
      pathOf([
        { x: origin.x, y },
        { x: end.x, y },
      ]),
    );
  return h("path.grid", { d: lines.join("") });
}

/** @param {Camera} camera */
function scaleBar({ scale, height }) {
  const yards = roundLength(60 / scale);
  const width = yards * scale;
  return h(
    "g.scale-bar",
    { transform: moveTo({ x: 18, y: height - 20 }) },
    h("rect.plate", { x: -8, y: -21, width: width + 16, height: 33, rx: 3 }),
    h("rect.lit", { width, height: 5 }),
    h("rect.shaded", { width: width / 2, height: 5 }),
    h("text.map-label", { x: width / 2, y: -6 }, t("{yards} yards", { yards })),
  );
}
