/** Buttons and form controls. Each control is named by the label round it, or by an `aria-label`. */

import { h } from "./dom.mjs";
import { icon } from "./icons.mjs";
import { t } from "./words.mjs";

/** @import { Child, Props } from "./dom.mjs" */
/** @import { IconName } from "./icons.mjs" */

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props & {icon?: IconName}} [props]
 */
export function button(label, onclick, { icon: name, ...props } = {}) {
  return h("button.button", { type: "button", onclick, ...props }, name && icon(name), label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props} [props]
 */
export function iconButton(name, label, onclick, props = {}) {
  return h(
    "button.tool",
    { type: "button", onclick, title: label, "aria-label": label, ...props },
    icon(name),
  );
}

/**
 * A button that stays pressed.
 * @param {Child} label
 * @param {boolean} pressed
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function chip(label, pressed, onclick, props = {}) {
  const attributes = { type: "button", "aria-pressed": pressed, onclick, ...props };
  return h("button.chip", attributes, pressed && icon("check"), label);
}

/**
 * @param {string} label
 * @param {Child} control
 * @param {string} [help]
 * @param {Props} [props]
 */
export function field(label, control, help, props = {}) {
  return h("div.field", props, h("label", h("span.label", label), control), help && h("small.help", help));
}

/**
 * Several controls under one label.
 * @param {string} label
 * @param {Child} controls
 * @param {string} [help]
 */
export function group(label, controls, help) {
  return h("fieldset.field.wide", h("legend.label", label), controls, help && h("small.help", help));
}

/**
 * @param {string | null | undefined} value
 * @param {(value: string) => unknown} change
 * @param {Props & {lines?: number}} [props]
 */
export function textInput(value, change, { lines, ...props } = {}) {
  const oninput = (/** @type {any} */ event) => change(event.target.value);
  return h(lines ? "textarea" : "input", { rows: lines, value: value ?? "", oninput, ...props });
}

/**
 * An empty box is undefined.
 * @param {number | null | undefined} value
 * @param {(value: number | undefined) => unknown} change
 * @param {Props} [props]
 */
export function numberInput(value, change, props = {}) {
  const oninput = (/** @type {any} */ { target }) => change(target.value === "" ? undefined : +target.value);
  return h("input", { type: "number", value: value ?? "", oninput, ...props });
}

/**
 * A whole number between a minus and a plus.
 * @param {string} label
 * @param {number | undefined} value
 * @param {(value: number | undefined) => unknown} change
 * @param {{min?: number | null, max?: number | null, required?: boolean}} limits
 */
export function stepper(label, value, change, limits) {
  const [min, max] = [limits.min ?? -Infinity, limits.max ?? Infinity];
  const by = (/** @type {number} */ step) => () => change(Math.min(max, Math.max(min, (value ?? 0) + step)));
  return h(
    "span.stepper",
    iconButton("minus", t("Less: {label}", { label }), by(-1), {
      disabled: value !== undefined && value <= min,
    }),
    numberInput(value, change, { ...limits, "aria-label": label }),
    iconButton("plus", t("More: {label}", { label }), by(1), {
      disabled: value !== undefined && value >= max,
    }),
  );
}

/**
 * Values may be of any type. With `blank`, there is a first entry that gives undefined.
 * @template V
 * @param {V | null | undefined} value
 * @param {{value: V, label: string}[]} options
 * @param {(value: V) => unknown} change
 * @param {Props & {blank?: string}} [props]
 */
export function select(value, options, change, { blank, ...props } = {}) {
  const at = options.findIndex((option) => JSON.stringify(option.value) === JSON.stringify(value));
  const onchange = (/** @type {any} */ { target }) => change(options[target.value]?.value);
  return h(
    "select",
    { value: at < 0 ? "" : String(at), onchange, ...props },
    (blank !== undefined || at < 0) && h("option", { key: "blank", value: "" }, blank ?? t("Choose…")),
    options.map((option, index) => h("option", { value: String(index) }, option.label)),
  );
}

/**
 * @param {string} label
 * @param {boolean | null | undefined} checked
 * @param {(checked: boolean) => unknown} change
 * @param {string} [help]
 */
export function checkbox(label, checked, change, help) {
  const onchange = (/** @type {any} */ event) => change(event.target.checked);
  const box = h("input", { type: "checkbox", checked: Boolean(checked), onchange });
  return h("div.field.check", h("label", box, h("span", label)), help && h("small.help", help));
}

/**
 * @param {Child} summary
 * @param {Child} content
 * @param {Props} [props]
 */
export function fold(summary, content, props = {}) {
  return h("details.fold", props, h("summary", summary), content);
}

/**
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form.form", { onsubmit }, children);
}

/**
 * @param {string} label
 * @param {Props} [props]
 */
export function submitButton(label, props = {}) {
  return h("button.button.primary", { type: "submit", ...props }, label);
}

/** @param {string | false | undefined} message */
export function problem(message) {
  return message ? h("p.problem", { role: "alert" }, icon("warn"), message) : null;
}

/** @param {readonly string[] | undefined} messages */
export function warnings(messages) {
  if (!messages?.length) return null;
  const items = messages.map((message) => h("li", message));
  return fold([icon("warn"), t("Assumed or in doubt ({count})", { count: items.length })], h("ul", items), {
    class: "warnings",
  });
}

/**
 * A row of tabs, worked by the arrow keys.
 * @param {{id: string, label: string, badge?: number}[]} tabs
 * @param {string} current
 * @param {(id: string) => unknown} change
 */
export function tabList(tabs, current, change) {
  const onkeydown = (/** @type {any} */ event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[/** @type {string} */ (event.key)];
    if (!step) return;
    const at = (tabs.findIndex((tab) => tab.id === current) + step + tabs.length) % tabs.length;
    change(tabs[at].id);
    event.currentTarget.children[at].focus();
  };
  const tab = (/** @type {typeof tabs[0]} */ { id, label, badge }) => {
    const state = { "aria-selected": id === current, tabindex: id === current ? 0 : -1 };
    const props = { key: id, type: "button", role: "tab", onclick: () => change(id), ...state };
    return h("button", props, label, badge ? h("span.badge", badge) : null);
  };
  return h("div.tabs", { role: "tablist", onkeydown }, tabs.map(tab));
}

/**
 * Things with an id and a name, as the options of a `select`.
 * @param {readonly {id: string, name: string}[]} things
 */
export function optionsOf(things) {
  return things.map(({ id, name }) => ({ value: id, label: name }));
}

/**
 * The list with `item` put in or taken out.
 * @template T
 * @param {readonly T[]} list
 * @param {T} item
 */
export function toggled(list, item) {
  return list.includes(item) ? list.filter((one) => one !== item) : [...list, item];
}
