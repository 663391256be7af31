// @ts-check
// The form that tries and submits a program.

import { choose } from "./draft.js";
import { replaceText, setUpEditor } from "./editor.js";
import { find, onDrop, refuse, send } from "./page.js";

/**
 * @param {HTMLFormElement} form
 * @param {import("./draft.js").Draft} draft
 */
export function setUpProgram(form, draft) {
  const source = find(form, "[name=source]", HTMLTextAreaElement);
  const input = find(form, "[name=input]", HTMLTextAreaElement);
  const language = find(form, "[name=language]", HTMLSelectElement);
  const picker = find(form, "[name=file]", HTMLInputElement);
  const reply = find(form, "[data-reply]", HTMLElement);
  const notUnicode = find(form, "[data-not-unicode]", HTMLElement);
  const toolchain = find(form, "[data-toolchain]", HTMLElement);
  /**
   * The file that was opened, for as long as the editor shows it unchanged.
   * @type {{file: File, text: string} | undefined}
   */
  let opened;

  const changed = () => form.dispatchEvent(new Event("input"));
  const nameToolchain = () => (toolchain.title = toolchain.textContent = language.selectedOptions[0]?.dataset.about?.trim() ?? "");
  form.addEventListener("input", nameToolchain);

  /** @param {File} file */
  async function open(file) {
    if (file.size > Number(picker.dataset.maxBytes)) return refuse(reply, form.dataset.tooLarge ?? "");
    const bytes = await file.arrayBuffer().catch(() => undefined); // a folder has none
    const text = bytes && decode(new Uint8Array(bytes)).replace(/\r\n?/g, "\n");
    if (!bytes || text === undefined || text.includes("\0")) return refuse(reply, form.dataset.notText ?? "");
    reply.replaceChildren();
    choose(language, languageOf(file.name, language));
    replaceText(source, text);
    opened = { file: new File([bytes], file.name), text: source.value };
    notUnicode.hidden = !text.includes("\ufffd");
    changed();
  }
  onDrop(form, (transfer) => open(transfer.files[0]));
  picker.addEventListener("change", async () => {
    if (picker.files?.length) await open(picker.files[0]);
    picker.value = "";
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const body = new FormData(form, event.submitter);
    body.delete("file");
    if (opened?.text === source.value) body.set("file", opened.file);
    send(form, event.submitter, reply, body);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    const button = form.querySelector(event.target === input ? "button[value=input]" : "button[value=samples]");
    event.preventDefault();
    if (button instanceof HTMLElement) form.requestSubmit(button);
  });

  const sent = { source: source.value, input: input.value, language: language.value };
  draft.bind(form);
  setUpEditor(find(form, ".editor", HTMLElement));
  // An earlier submission goes over the draft, which undoing brings back.
  if ("prefilled" in form.dataset) {
    choose(language, sent.language);
    input.value = sent.input || input.value;
    replaceText(source, sent.source);
    changed();
  }
  if (input.value) input.closest("details")?.setAttribute("open", "");
  nameToolchain();
}

/**
 * Reads UTF-8, or UTF-16 where a byte-order mark says so, as the judge does.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return new TextDecoder(marked).decode(bytes);
}

/**
 * Letter case matters only where it tells languages apart, as with .c and .C.
 * @param {string} fileName
 * @param {HTMLSelectElement} select
 */
function languageOf(fileName, select) {
  // The chosen language stays if the file may be in it.
  const options = [...select.selectedOptions, ...select.options];
  /** @param {string} name */
  const match = (name) => options.find((option) => option.dataset.extensions?.split(" ").some((ending) => name.endsWith(ending)));
  return (match(fileName) ?? match(fileName.toLowerCase()))?.value;
}
