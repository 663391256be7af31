// @ts-check
// Keeps a scoreboard current. The server sends every row once, and then those that change.

import { enhance, fill, find, load } from "./page.js";

/**
 * @typedef {{ place: number, user: string, result: string, cells: string, element?: HTMLTableRowElement }} Row
 * @typedef {{ head?: string, gone?: string[], rows?: Row[] }} Change
 */

const retryAfterMS = 2000;

/**
 * @param {Row[]} rows
 * @param {Change} change
 */
function apply(rows, { gone = [], rows: changed = [] }) {
  const moved = new Set([...gone, ...changed.map((row) => row.user)]);
  const next = rows.filter((row) => !moved.has(row.user));
  for (const row of changed) next.splice(row.place, 0, row);
  return next;
}

/**
 * @param {Row} row
 * @param {number} rank
 * @param {boolean} own
 */
function draw(row, rank, own) {
  if (!row.element) {
    row.element = Object.assign(document.createElement("tr"), { className: own ? "own" : "" });
    fill(row.element, `<td class="number rank"></td>${row.cells}`);
  }
  const cell = row.element.cells[0];
  if (cell.textContent !== String(rank)) cell.textContent = String(rank);
  return row.element;
}

/**
 * Leaves alone the rows that stay, so that the browser lays out little and keeps a selection.
 * @param {Element} body
 * @param {Element[]} wanted
 */
function arrange(body, wanted) {
  const kept = new Set(wanted);
  for (const element of [...body.children]) if (!kept.has(element)) element.remove();
  let next = body.firstElementChild;
  for (const element of wanted) {
    if (element === next) next = element.nextElementSibling;
    else body.insertBefore(element, next);
  }
}

/**
 * Shows the page's part of the board. It returns false where the page needs more than other rows.
 * @param {HTMLElement} region
 * @param {Row[]} rows
 * @param {string} [head]
 */
function show(region, rows, head) {
  const table = region.querySelector("table");
  if (!table || rows.length === 0) return !table && rows.length === 0;
  const { from, size, firstScreen, reader } = table.dataset;
  const start = Number(from);
  const end = start + Number(size);
  if (head && table.tHead) table.tHead.outerHTML = head;
  /** @type {Element[]} */
  const shown = [];
  /** @type {Node[]} */
  const pinned = [];
  let rank = 0;
  rows.forEach((row, place) => {
    if (row.result !== rows[place - 1]?.result) rank = place + 1;
    const own = row.user === reader;
    if (place >= start && place < end) shown.push(draw(row, rank, own));
    if (own && place >= Number(firstScreen)) pinned.push(draw(row, rank, own).cloneNode(true));
  });
  find(table, ".pinned", HTMLElement).replaceChildren(...pinned);
  arrange(find(table, "tbody:last-child", HTMLElement), shown);
  return rows.length > end === Boolean(region.querySelector(".more"));
}

enhance("[data-scoreboard]", (region) => {
  /** @type {EventSource | undefined} */
  let events;
  function follow() {
    events?.close();
    events = undefined;
    if (document.hidden) return;
    const stream = new EventSource(region.dataset.scoreboard ?? "");
    events = stream;
    /** @type {Row[]} */
    let rows = [];
    stream.addEventListener("status", (event) => {
      const status = region.querySelector("[data-status]");
      if (status) fill(status, JSON.parse(event.data));
      else reload(stream);
    });
    stream.addEventListener("board", (event) => {
      /** @type {Change} */
      const change = JSON.parse(event.data);
      rows = apply(rows, change);
      if (!show(region, rows, change.head)) reload(stream);
    });
    stream.addEventListener("error", () => reload(stream));
  }
  /**
   * Shows the board, or why there is none, and follows it again. So a server that has no room for the stream is polled.
   * @param {EventSource} stream
   */
  async function reload(stream) {
    stream.close();
    const scrolled = region.querySelector("[data-scrolls]")?.scrollLeft;
    await load(location.href, region);
    region.querySelector("[data-scrolls]")?.scrollTo({ left: scrolled });
    setTimeout(() => events === stream && follow(), retryAfterMS);
  }
  document.addEventListener("visibilitychange", follow);
  addEventListener("pagehide", () => events?.close());
  follow();
});
