// @ts-check
// A form that takes files and folders. With data-files="check", its plain submission is a dry run.
// With data-files="attach", files are sent as soon as they are chosen.

import { find, onDrop, refuse, send } from "./page.js";

// More than this is not sent until the button is pressed.
const eagerBytes = 32 << 20;
const namesShown = 6;

/**
 * Yields the files at and beneath an entry, each with its path.
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<[string, File]>}
 */
async function* walk(entry) {
  if (entry.isFile) {
    yield [entry.fullPath.slice(1), await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))];
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const child of batch) yield* walk(child);
  }
}

/** @param {DataTransfer} transfer */
async function dropped(transfer) {
  // A transfer is emptied as soon as its event is over.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {[string, File][]} */
  const files = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) for await (const found of walk(entry)) files.push(found);
    else if (file) files.push([file.name, file]);
  }
  return files;
}

/** @param {HTMLFormElement} form */
export function setUpFiles(form) {
  const picker = find(form, "[name=file]", HTMLInputElement);
  const list = find(form, "[data-chosen]", HTMLElement);
  const reply = find(form, "[data-reply]", HTMLElement);
  /** @type {Map<string, File>} */
  const chosen = new Map();
  let changes = 0;

  /** @param {HTMLElement | null} button */
  async function submit(button) {
    if (form.ariaBusy) return;
    const body = new FormData(form);
    body.delete("file");
    for (const [path, file] of chosen) body.append("file", file, path);
    const sentAfter = changes;
    const outcome = await send(form, button, reply, body);
    if (form.dataset.files === "attach") {
      chosen.clear();
      list.hidden = true;
    }
    // A dry run must be of what would be saved now.
    if (changes !== sentAfter && !button?.hasAttribute("formaction")) changed();
    else if (outcome === "refused" && !(await readable())) refuse(reply, list.dataset.unreadable ?? "");
  }

  // A browser refuses to read a file that was changed after it was chosen.
  async function readable() {
    const reads = await Promise.allSettled([...chosen.values()].map((file) => file.slice(0, 1).arrayBuffer()));
    return reads.every((read) => read.status === "fulfilled");
  }

  function changed() {
    changes++;
    const names = [...chosen.keys()];
    const rest = names.length > namesShown ? ` … +${names.length - namesShown}` : "";
    find(list, "span", HTMLElement).textContent = names.slice(0, namesShown).join(", ") + rest;
    list.hidden = names.length === 0;
    reply.replaceChildren();
    if (form.dataset.files === "attach" && names.length > 0) submit(null);
    const bytes = [...chosen.values()].reduce((sum, file) => sum + file.size, 0);
    if (form.dataset.files === "check" && names.length > 0 && bytes <= eagerBytes) submit(find(form, "[data-check]", HTMLElement));
  }

  /** @param {[string, File][]} files A file or a folder replaces an earlier one of its name. */
  function add(files) {
    const tops = new Set(files.map(([path]) => path.split("/")[0]));
    for (const path of chosen.keys()) if (!picker.multiple || tops.has(path.split("/")[0])) chosen.delete(path);
    for (const [path, file] of files) chosen.set(path, file);
    changed();
  }

  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.matches("[name=file], [webkitdirectory]")) return changed();
    add([...(target.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
    target.value = "";
  });
  onDrop(find(form, ".dropzone", HTMLElement), async (transfer) => add(await dropped(transfer)));
  find(list, "button", HTMLElement).addEventListener("click", () => {
    chosen.clear();
    picker.focus();
    changed();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.submitter);
  });
}
