/** Where the module meets Foundry: its settings, its buttons and its start. */

import * as api from "./api.mjs";
import { decorate } from "./buttons.mjs";
import { attempt, ID, optional, TITLE } from "./common.mjs";
import { council } from "./council.mjs";
import { connectAsBefore } from "./desk.mjs";
import { Guest } from "./guest.mjs";
import { registerLinks } from "./link.mjs";
import { LinkMenu, offerToTable, openTable } from "./window.mjs";

const ICON = "fa-solid fa-chess-rook";
const MUSTER = "Send to War Council";

Hooks.once("init", () => {
  registerLinks();
  game.settings.registerMenu(ID, "link", {
    name: "Server link",
    label: "Connect to War Council",
    hint: "The link that the War Council server prints. Players need none.",
    icon: ICON,
    type: LinkMenu,
    restricted: true,
  });
  game.modules.get(ID).api = api;
});

Hooks.once("ready", () => {
  if (game.user.isGM) connectAsBefore();
  else council.access = new Guest();
  Hooks.callAll("war-council.ready", api);
});

Hooks.on("getSceneControlButtons", (controls) => {
  const { tools } = controls.tokens ?? {};
  if (!tools) return;
  const onChange = () => void attempt(openTable);
  tools[ID] = {
    name: ID,
    title: TITLE,
    icon: ICON,
    order: Object.keys(tools).length,
    button: true,
    onChange,
  };
});

/** @param {Actor.Implementation} actor */
function musterFromSheet(actor) {
  return () => void attempt(() => offerToTable([actor.token ?? actor]));
}

Hooks.on("getHeaderControlsActorSheetV2", (sheet, controls) => {
  // The typings give one entry where Foundry gives the list.
  const list = /** @type {object[]} */ (/** @type {unknown} */ (controls));
  if (game.user.isGM)
    list.push({ icon: ICON, label: MUSTER, action: ID, onClick: musterFromSheet(sheet.document) });
});

Hooks.on("getActorSheetHeaderButtons", (sheet, buttons) => {
  if (game.user.isGM)
    buttons.unshift({ icon: ICON, label: TITLE, class: ID, onclick: musterFromSheet(sheet.actor) });
});

Hooks.on("renderChatMessageHTML", (message, html) => {
  optional("add a card's buttons", () => decorate(message, html));
});

// Which card is a battle's latest decides which has the buttons.
for (const hook of /** @type {const} */ (["createChatMessage", "updateChatMessage", "deleteChatMessage"])) {
  Hooks.on(hook, () => council.changed());
}
