// Typing, selecting, and picking and saving files, which the browser does its own way.

import { element } from "./dom.js";
import { word } from "./words.js";

/** Resolves to nothing if the player cancels. */
export function askForText(
  title: string,
  text: string,
  isName: boolean,
  done: string,
  cancel: string,
): Promise<string | undefined> {
  const dialog = element<HTMLDialogElement>("#typing");
  const input = element<HTMLInputElement>("#typed");
  element("#typing label").textContent = title;
  element("button[value=done]").textContent = done;
  element("button[value=cancel]").textContent = cancel;
  input.value = text;
  input.autocapitalize = isName ? "words" : "none";
  input.inputMode = isName ? "text" : "url";
  dialog.returnValue = "";
  dialog.showModal();
  input.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "done" ? input.value : undefined);
  });
}

/** Shows what the browser would not copy or share, for the player to select. */
export function offerText(text: string): void {
  const field = element<HTMLTextAreaElement>("#offered");
  element("#offering label").textContent = word("notCopied");
  element("#offering button").textContent = word("done");
  field.value = text;
  element<HTMLDialogElement>("#offering").showModal();
  field.select();
  field.scrollTop = 0;
}

/** Cancels the dialog that is open. False if none is. */
export function closeDialog(): boolean {
  const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
  dialog?.close();
  return dialog !== null;
}

/** Never resolves if the player cancels. */
export function pickFile(maxBytes: number): Promise<ArrayBuffer> {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.click();
  return new Promise((resolve) => {
    input.onchange = () => input.files?.[0] && resolve(input.files[0].slice(0, maxBytes).arrayBuffer());
  });
}

export function download(name: string, text: string): void {
  // With the type of plain text, the file's name would be given a .txt ending.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
