/** The server's own page. The link's fragment holds the token and the open battle, so a reload keeps both. */

import { Connection, parseLink } from "./connection.mjs";
import { mountTable } from "./mount.mjs";

const serverUrl = new URL(".", location.href).href;
const link = parseLink(location.href);

/** @param {string | null} battle */
function opened(battle) {
  const fields = new URLSearchParams({ token: link?.token ?? "", ...(battle ? { battle } : {}) });
  if (link && parseLink(location.href)?.battle !== battle) history.pushState(null, "", `#${fields}`);
}

const table = mountTable(document.body, {
  transport: new Connection(serverUrl, link?.token ?? "-"),
  serverUrl,
  battle: link?.battle ?? undefined,
  host: { opened },
});

addEventListener("hashchange", () => {
  const now = parseLink(location.href);
  if (now?.token === link?.token) table.open(now?.battle ?? null);
  else location.reload();
});
