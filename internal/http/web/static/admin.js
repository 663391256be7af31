// @ts-check
// Behaviour that the pages of admins and courses ask for by attributes.

import { setUpFiles } from "./admin_files.js";
import { all, enhance, find, load, send } from "./page.js";

/**
 * Asks before the page is left, for as long as `atRisk` says that something would be lost.
 * @param {() => boolean} atRisk
 */
function guard(atRisk) {
  addEventListener("beforeunload", (event) => atRisk() && event.preventDefault());
}

enhance("form[data-send]", (element) => {
  const form = /** @type {HTMLFormElement} */ (element);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, event.submitter, find(form, "[data-reply]", HTMLElement));
  });
});

enhance("form[data-files]", (form) => setUpFiles(/** @type {HTMLFormElement} */ (form)));

enhance("[data-load]", (region) => load(region.dataset.load ?? "", region));

// data-live holds the seconds between refreshes.
enhance("[data-live]", async (region) => {
  for (let outcome = ""; outcome !== "leaving"; ) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * Number(region.dataset.live)));
    if (!document.hidden && !region.contains(document.activeElement)) outcome = await load(location.href, region);
  }
});

enhance("[data-zone]", (label) => {
  const field = find(label, "input", HTMLInputElement);
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  find(label, "bdi", HTMLElement).textContent = field.value;
});

enhance("[data-only-copy]", (link) => {
  let saved = false;
  link.addEventListener("click", () => (saved = true));
  link.focus();
  guard(() => link.isConnected && !saved);
});

enhance("form[data-preview]", (form) => {
  const source = find(form, "textarea", HTMLTextAreaElement);
  const preview = find(form, "#preview", HTMLElement);
  let timer = 0;
  let controller = new AbortController();
  source.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      controller.abort();
      controller = new AbortController();
      load(form.dataset.preview ?? "", preview, { method: "POST", body: new URLSearchParams({ statement: source.value }), signal: controller.signal });
    }, 250);
  });
  // Only a refusal fills the reply, and then the text is still unsaved.
  let typed = false;
  form.addEventListener("input", () => (typed = true));
  form.addEventListener("submit", () => (typed = false));
  new MutationObserver(() => (typed = true)).observe(find(form, "[data-reply]", HTMLElement), { childList: true });
  guard(() => typed);
});

enhance("form[data-selection]", (form) => {
  const boxes = /** @type {HTMLInputElement[]} */ (all(form, "tbody [type=checkbox]"));
  const everything = find(form, "thead [type=checkbox]", HTMLInputElement);
  const show = () => {
    const count = boxes.filter((box) => box.checked).length;
    everything.checked = count === boxes.length;
    everything.indeterminate = count > 0 && count < boxes.length;
    find(form, "[data-count]", HTMLElement).textContent = String(count);
    find(form, "fieldset", HTMLFieldSetElement).disabled = count === 0;
  };
  let anchor = 0;
  boxes.forEach((box, index) =>
    box.addEventListener("click", (event) => {
      if (event.shiftKey) boxes.slice(Math.min(anchor, index), Math.max(anchor, index) + 1).forEach((between) => (between.checked = box.checked));
      anchor = index;
    }),
  );
  everything.addEventListener("click", () => boxes.forEach((box) => (box.checked = everything.checked)));
  form.addEventListener("change", show);
  addEventListener("pageshow", show);
  show();
});

// On a phone, the current tab may lie beyond the edge.
for (const current of all(document, ":is(.admin, .course) nav [aria-current]")) {
  const bar = /** @type {HTMLElement} */ (current.parentElement);
  bar.scrollLeft = current.offsetLeft - (bar.clientWidth - current.offsetWidth) / 2;
}
