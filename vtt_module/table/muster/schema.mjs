/** Reading the server's JSON Schemas: what kind of thing a field is, and a first value for it. */

/** @typedef {Record<string, any>} Json */

/**
 * A schema with its references followed.
 * @typedef {Json & {kind: string, nullable: boolean, record: string, defs: Json}} Shape
 */

/**
 * @param {Json} node
 * @param {Json} defs
 * @returns {Shape}
 */
export function shapeOf(node, defs = node.$defs) {
  const { anyOf, allOf, $ref, ...own } = node;
  const inner = (anyOf ?? allOf)?.find((/** @type {Json} */ one) => one.type !== "null");
  if (inner) return { ...shapeOf(inner, defs), ...own, nullable: anyOf?.length > 1 };
  const record = $ref?.split("/").at(-1) ?? "";
  const whole = { ...defs[record], ...own };
  const types = [whole.type ?? []].flat();
  const type = types.find((one) => one !== "null") ?? "any";
  const special = whole.enum ? "enum" : whole.oneOf ? "union" : record === "Character" ? "character" : "";
  const kind =
    special || (type === "object" && typeof whole.additionalProperties === "object" ? "table" : type);
  return {
    ...whole,
    kind,
    record,
    defs,
    nullable: types.includes("null") || Boolean(whole.enum?.includes(null)),
  };
}

/**
 * @param {Shape} shape
 * @param {string} key
 */
export function child(shape, key) {
  return shapeOf(shape.properties[key], shape.defs);
}

/** @param {Shape} shape Of a list. */
export function itemOf(shape) {
  return shapeOf(shape.items ?? {}, shape.defs);
}

/**
 * The keys of a record that a person fills in.
 * @param {Shape} shape
 * @param {string[]} [except]
 */
export function keysOf(shape, except = []) {
  return Object.keys(shape.properties ?? {}).filter(
    (key) => key !== "id" && !except.includes(key) && shape.properties[key].enum?.length !== 1,
  );
}

/** @param {Shape} shape */
export function isSimple({ kind }) {
  return ["enum", "boolean", "integer", "number", "string"].includes(kind);
}

/** @param {Shape} shape */
export function isNumber({ kind }) {
  return kind === "integer" || kind === "number";
}

export function newId() {
  return `n${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
}

/**
 * The least that the schema asks for.
 * @param {Shape} shape
 * @returns {any}
 */
export function blank(shape) {
  if (shape.default !== undefined) return structuredClone(shape.default);
  if (isNumber(shape)) return Math.max(shape.minimum ?? 0, Math.min(0, shape.maximum ?? 0));
  switch (shape.kind) {
    case "enum":
      return shape.enum[0];
    case "boolean":
      return false;
    case "array":
      return Array.from({ length: shape.minItems ?? 0 }, () => blank(itemOf(shape)));
    case "union":
      return blank(shapeOf(shape.oneOf[0], shape.defs));
    case "table":
    case "object":
    case "character": {
      const keys = [
        ...(shape.required ?? []),
        ...(shape.properties?.type?.enum?.length === 1 ? ["type"] : []),
      ];
      const first = (/** @type {string} */ key) =>
        key === "id"
          ? newId()
          : key === "name" && child(shape, key).kind === "string"
            ? shape.title
            : blank(child(shape, key));
      return Object.fromEntries(keys.map((key) => [key, first(key)]));
    }
    default:
      return "";
  }
}

/**
 * A refusal from the server, with each path such as "scenario.sides[0].units[2].sheet.size" put in names.
 * @param {any} error
 * @param {Json} data What was sent. A path begins with the name that it was sent under, or with one of its keys.
 */
export function explain(error, data) {
  const line = (/** @type {{field: string, cause: string}} */ { field, cause }) => {
    let at = data;
    const names = field
      .split(/[.[\]]+/)
      .filter(Boolean)
      .filter((step, index) => index > 0 || Object.hasOwn(data, step))
      .flatMap((step, index, steps) => {
        at = at?.[step];
        const name = at?.name ?? at?.sheet?.name;
        if (/^\d+$/.test(step)) return [name || `${steps[index - 1].replaceAll("_", " ")} ${+step + 1}`];
        return step === "sheet" || /^\d+$/.test(steps[index + 1]) ? [] : [step.replaceAll("_", " ")];
      });
    return names.length ? `${names.join(" › ")}: ${cause}` : cause;
  };
  return error.problems?.length ? error.problems.slice(0, 3).map(line).join("\n") : String(error.message);
}
