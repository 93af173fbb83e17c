/** Small tools that the whole adapter uses. */

export const ID = "war-council";
export const TITLE = "War Council";

/**
 * An element. Children that are strings stay text.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, unknown>} properties
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return element;
}

/**
 * A button that is disabled while its action runs, and reports a failure.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, unknown>} [properties]
 */
export function button(label, action, properties = {}) {
  const element = el("button", { type: "button", className: "button", ...properties }, label);
  element.addEventListener("click", async (event) => {
    // The second half of a double click may land on the next card's button.
    if (event.detail > 1) return;
    element.disabled = true;
    await attempt(action);
    element.disabled = false;
  });
  return element;
}

/**
 * A part of the panel. The classes here and in `entry` are the table's.
 * @param {string} title
 * @param {...(Node | string | false | null | undefined)} children
 */
export function section(title, ...children) {
  return el("section", { className: "stack" }, el("h3", {}, title), ...children);
}

/**
 * A line of the panel: a name, a note under it, and a control.
 * @param {string} name
 * @param {string | false | null | undefined} note
 * @param {HTMLElement} control
 */
export function entry(name, note, control) {
  const words = el("div", { className: "grow" }, name, note && el("div", {}, el("small", {}, note)));
  if (control.matches("select, input")) control.style.width = "50%";
  return el("div", { className: "line" }, words, control);
}

/**
 * Foundry's notifications take HTML, and these hold users' text.
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 * @param {{permanent?: boolean}} [options]
 */
export function tell(level, text, options = {}) {
  ui.notifications?.[level](foundry.utils.escapeHTML(`${TITLE}: ${text}`), options);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Do something that the user asked for, and say why if it fails.
 * @template T
 * @param {() => T} action
 */
export async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    tell("error", messageOf(error));
    return undefined;
  }
}

const reported = new Set();

/**
 * Do something in the background. A failure is told once, and never stops the battle.
 * @param {string} what Finishes "Could not ...".
 * @param {() => unknown} action
 */
export async function optional(what, action) {
  try {
    await action();
  } catch (error) {
    // Whatever a lost connection or lease cuts short is done again by whoever has it next.
    if (["offline", "conflict", "not_found"].includes(Object(error).code)) return;
    console.warn(`${TITLE} | Could not ${what}`, error);
    if (!reported.has(what)) tell("warn", `Could not ${what}: ${messageOf(error)}`);
    reported.add(what);
  }
}

/**
 * Gives a function that queues background work by key. Keys are worked one at a time, and one that is
 * already waiting is not queued twice.
 * @param {string} what
 * @param {(key: string) => Promise<unknown>} work
 */
export function queue(what, work) {
  /** @type {Set<string>} */
  const waiting = new Set();
  let running = false;
  return async (/** @type {string} */ key) => {
    waiting.add(key);
    if (running) return;
    running = true;
    for (const next of waiting) {
      waiting.delete(next);
      await optional(what, () => work(next));
    }
    running = false;
  };
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
