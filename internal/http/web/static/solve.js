// @ts-check
// The problem page.

import "./run.js";
import { setUpAnswers } from "./answers.js";
import { Draft } from "./draft.js";
import { all, find } from "./page.js";
import { setUpProgram } from "./program.js";

const panel = find(document, "#solve", HTMLElement);
// An exam has drafts of its own, so that none from before it is in the editor.
const { user = "", problem, exams = "" } = panel.dataset;

const tabs = all(panel, "[role=tab]");
const lastTab = new Draft(user, `${problem}/tab`);

/** @param {HTMLElement} chosen */
function select(chosen) {
  for (const tab of tabs) {
    const form = find(panel, `#${tab.getAttribute("aria-controls")}`, HTMLElement);
    form.role = "tabpanel";
    form.setAttribute("aria-labelledby", tab.id);
    form.hidden = tab !== chosen;
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
  }
  lastTab.write({ id: chosen.id });
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => select(tab));
  tab.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    select(tabs[1 - index]);
    tabs[1 - index].focus();
  });
});

const prefilled = panel.querySelector("[data-prefilled]");
const wanted = prefilled ? `${prefilled.id}-tab` : lastTab.read().id;
if (tabs.length > 0) select(tabs.find((tab) => tab.id === wanted) ?? tabs[0]);

for (const form of panel.querySelectorAll("form")) {
  (form.id === "program" ? setUpProgram : setUpAnswers)(form, new Draft(user, `${problem}${exams}/${form.id}`));
}

// The draft has it now. A reload must not put the old submission back over new edits.
if (prefilled) history.replaceState(null, "", `/problems/${problem}#solve`);

const toSolve = find(document, ".to-solve", HTMLElement);
new IntersectionObserver(([seen]) => (toSolve.hidden = seen.isIntersecting), { rootMargin: "0px 0px -40% 0px" }).observe(panel);
