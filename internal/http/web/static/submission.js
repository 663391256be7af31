// @ts-check
// Fills in a verdict as it comes. The server sends each piece as HTML.

import "./player.js";
import { announce, enhance, fill, find, load, refuse } from "./page.js";

/**
 * @typedef {{regions: Record<string, string>, title: string, news: string, final: boolean}} Update
 * @typedef {{index: number, total: number, html: string}} Tile
 */

// A finding that arrives after the page marks its line in the source, which is not sent again.
enhance("[data-faulty-line]", (link) => {
  document.getElementById("faulty-line")?.removeAttribute("id");
  document.querySelectorAll(".source .line")[Number(link.dataset.faultyLine) - 1]?.setAttribute("id", "faulty-line");
});

// A challenge may be long in coming, so the page asks for it less and less often.
const longestPause = 15000;
let pause = 1000;

enhance("[data-awaited]", (note) => {
  const region = find(document, "#challenge", HTMLElement);

  async function ask() {
    pause = Math.min(1.5 * pause, longestPause);
    if ((await load(note.dataset.awaited ?? "", region)) === "refused") setTimeout(ask, pause);
    const failure = region.querySelector("h2")?.textContent;
    if (failure) announce(failure);
  }

  setTimeout(ask, pause);
});

enhance("[data-events]", (root) => {
  const tiles = find(root, "#tiles", HTMLElement);
  const reply = find(root, ":scope > [data-reply]", HTMLElement);

  function follow() {
    const events = new EventSource(root.dataset.events ?? "");
    events.addEventListener("open", () => reply.replaceChildren());
    events.addEventListener("tile", (event) => {
      const { index, total, html } = /** @type {Tile} */ (JSON.parse(event.data));
      while (tiles.childElementCount < Math.max(index, total)) tiles.append(document.createElement("li"));
      tiles.children[index - 1].outerHTML = html;
    });
    events.addEventListener("update", (event) => {
      const { regions, title, news, final } = /** @type {Update} */ (JSON.parse(event.data));
      if (final) events.close();
      if ("tiles" in regions) delete root.dataset.judging;
      for (const [id, html] of Object.entries(regions)) fill(find(root, `#${id}`, HTMLElement), html);
      document.title = `${title} · airjudge`;
      announce(news);
    });
    // The browser retries a broken connection, but gives up on a refusal such as 503.
    events.addEventListener("error", () => {
      if (events.readyState !== EventSource.CLOSED) return;
      refuse(reply, root.dataset.interrupted ?? "");
      setTimeout(follow, 5000);
    });
  }

  follow();
});
