// @ts-check
// Uncovers a frozen board for an audience. The server has worked out each step's row, and where it goes.

import { all, find } from "./page.js";

const root = find(document, "#reveal", HTMLElement);
const board = find(root, "tbody", HTMLTableSectionElement);
const steps = [...root.querySelectorAll("template")];
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {HTMLTableRowElement[]} The rows that the steps so far have replaced. */
const replaced = [];

/**
 * Takes out one row and puts in another, while the rows between slide to their new places.
 * @param {number} from
 * @param {number} to
 * @param {HTMLTableRowElement} row
 */
function swap(from, to, row) {
  const old = board.rows[from];
  const tops = new Map([...board.rows].map((each) => [each === old ? row : each, each.offsetTop]));
  old.remove();
  board.insertBefore(row, board.rows[to] ?? null);
  for (const [each, top] of tops) {
    const distance = top - each.offsetTop;
    if (distance && !calm) each.animate({ translate: [`0 ${distance}px`, "0 0"] }, { duration: 900, delay: 350, fill: "backwards", easing: "ease-in-out" });
  }
  return old;
}

function show() {
  let rank = 0;
  [...board.rows].forEach((row, place) => {
    if (row.dataset.result !== board.rows[place - 1]?.dataset.result) rank = place + 1;
    find(row, ".rank", HTMLElement).textContent = String(rank);
    row.classList.remove("own");
  });
  // The head counts the solves of each problem.
  all(root, "thead .cell").forEach((head) => {
    const column = /** @type {HTMLTableCellElement} */ (head).cellIndex;
    find(head, ".sub", HTMLElement).textContent = String([...board.rows].filter((row) => row.cells[column].classList.contains("good")).length);
  });
  const next = steps[replaced.length];
  const current = board.rows[next ? Number(next.dataset.from) : 0];
  current?.classList.add("own");
  current?.scrollIntoView({ block: "center", behavior: calm ? "instant" : "smooth" });
  all(root, "[data-at-end]").forEach((element) => (element.hidden = Boolean(next)));
}

function forward() {
  const step = steps[replaced.length];
  if (!step) return;
  const row = /** @type {HTMLTableRowElement} */ (find(step.content, "tr", HTMLTableRowElement).cloneNode(true));
  replaced.push(swap(Number(step.dataset.from), Number(step.dataset.to), row));
  show();
}

function back() {
  const row = replaced.pop();
  if (!row) return;
  const step = steps[replaced.length];
  swap(Number(step.dataset.to), Number(step.dataset.from), row);
  show();
}

/** @type {Record<string, () => void>} A presenter's remote sends the page keys. */
const keys = { " ": forward, ArrowRight: forward, PageDown: forward, ArrowLeft: back, PageUp: back };

addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!(event.key in keys) || pressesButton) return;
  event.preventDefault();
  keys[event.key]();
});
find(root, "[data-next]", HTMLElement).addEventListener("click", forward);
find(root, "[data-back]", HTMLElement).addEventListener("click", back);
show();
