// @ts-check
// Keeps the pages of a course current: countdowns, news, and the regions that these change.

import { all, enhance, fill, find, load } from "./page.js";

/** @type {WeakSet<HTMLElement>} */
const loading = new WeakSet();
/** @type {WeakSet<HTMLElement>} */
const stale = new WeakSet();

/** @param {HTMLElement} region */
async function refresh(region) {
  const fields = [...region.querySelectorAll("textarea")];
  if (fields.some((field) => field.value || field === document.activeElement)) return;
  if (loading.has(region)) {
    stale.add(region);
    return;
  }
  loading.add(region);
  const chosen = region.querySelector("select")?.value;
  const address = new URL(region.dataset.refresh ?? "", location.href);
  if (chosen) address.searchParams.set("assignment", chosen);
  const scrolled = region.querySelector("[data-scrolls]")?.scrollLeft;
  // Whoever starts to type while it loads must not lose their words either.
  const typing = new AbortController();
  fields.forEach((field) => field.addEventListener("focus", () => typing.abort()));
  await load(address.href, region, { signal: typing.signal }).finally(() => loading.delete(region));
  region.querySelector("[data-scrolls]")?.scrollTo({ left: scrolled });
  if (stale.delete(region)) await refresh(region);
}

function refreshAll() {
  all(document, "[data-refresh]").forEach(refresh);
}

enhance("[data-at-once]", refresh);

// data-every holds the seconds between refreshes.
enhance("[data-every]", async (region) => {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * Number(region.dataset.every)));
    if (!document.hidden && !region.querySelector(":focus-visible")) await refresh(region);
  }
});

const dayFormat = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: "day", unitDisplay: "long" });

/** @param {number} seconds */
function formatLeft(seconds) {
  const days = Math.floor(seconds / 86400);
  const clock = new Date((seconds % 86400) * 1000).toISOString().slice(11, 19);
  return days > 0 ? `${dayFormat.format(days)} ${clock}` : clock;
}

// The reader's clock may be wrong, so only its pace is used. Unlike performance.now, it runs while a laptop sleeps.
enhance("[data-until]", (countdown) => {
  const ends = Date.now() + Number(countdown.dataset.until) - Number(countdown.dataset.now);
  (function tick() {
    if (!countdown.isConnected) return;
    const left = Math.max(0, ends - Date.now());
    countdown.textContent = formatLeft(Math.floor(left / 1000));
    countdown.classList.toggle("soon", left < 5 * 60_000);
    if (left > 0) setTimeout(tick, left % 1000 || 1000);
    else refreshAll();
  })();
});

enhance("[data-follow]", (news) => {
  /** @type {EventSource | undefined} */
  let events;
  let lastID = "";
  // A browser has only six connections to a server, so a tab that is out of sight gives its own up.
  function follow() {
    events?.close();
    if (document.hidden) return;
    const stream = new EventSource(`${news.dataset.follow}?after=${lastID}`);
    events = stream;
    stream.addEventListener("assignments", (event) => {
      lastID = event.lastEventId;
      refreshAll();
    });
    stream.addEventListener("message", (event) => {
      lastID = event.lastEventId;
      show(JSON.parse(event.data));
      refreshAll();
    });
    // The browser retries a broken connection, but gives up on a refusal such as 503.
    stream.addEventListener("error", () => stream.readyState === EventSource.CLOSED && setTimeout(() => events === stream && follow(), 5000));
  }
  /** @param {string} html */
  function show(html) {
    const holder = document.createElement("div");
    fill(holder, html);
    news.querySelector(`[data-message="${find(holder, "[data-message]", HTMLElement).dataset.message}"]`)?.remove();
    news.append(...holder.children);
  }
  news.addEventListener("click", ({ target }) => target instanceof Element && target.closest("[data-dismiss]")?.closest("[data-message]")?.remove());
  document.addEventListener("visibilitychange", follow);
  addEventListener("pagehide", () => events?.close());
  follow();
});

// The forms of a problem send the assignment that is chosen above them.
document.addEventListener("formdata", (event) => {
  const chosen = document.querySelector("[data-assignment]");
  const { formData, target } = /** @type {FormDataEvent} */ (event);
  if (chosen instanceof HTMLSelectElement && target instanceof Element && target.closest("#solve")) formData.set("assignment", chosen.value);
});

// The server writes a time in UTC, and the form will be sent with the reader's zone.
enhance("input[data-utc]", (element) => {
  const field = /** @type {HTMLInputElement} */ (element);
  const at = new Date(`${field.defaultValue}Z`);
  field.value = new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, field.defaultValue.length);
});

enhance("[data-rows]", (rows) => {
  find(rows, "[data-add]", HTMLElement).addEventListener("click", () => {
    const last = /** @type {HTMLElement} */ (all(rows, ".pair").at(-1));
    const added = /** @type {HTMLElement} */ (last.cloneNode(true));
    const field = find(added, "input", HTMLInputElement);
    field.value = "";
    last.after(added);
    field.focus();
  });
});

enhance("[data-comparison]", (comparison) => {
  comparison.addEventListener("click", ({ target }) => {
    const passage = target instanceof Element ? target.closest("[data-passage]") : null;
    if (!(passage instanceof HTMLElement)) return;
    const counterpart = all(comparison, `[data-passage="${passage.dataset.passage}"]`).find((other) => other.parentElement !== passage.parentElement);
    counterpart?.parentElement?.scrollBy({ top: counterpart.getBoundingClientRect().top - passage.getBoundingClientRect().top, behavior: "smooth" });
  });
});
