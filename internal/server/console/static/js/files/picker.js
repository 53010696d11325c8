import { fill, h, setText } from "../lib/dom.js";
import { formatBytes } from "../lib/format.js";
import { icon } from "../ui/icons.js";

/** @type {(signal: AbortSignal, onFile: (file: File) => void) => HTMLElement} */
export function filePicker(signal, onFile) {
  const title = h("strong", {}, "Drop a file here, or choose one");
  const note = h(
    "small",
    {},
    "CSV, TSV, Excel (xlsx) or JSON, up to 256 MiB. Nothing is written before you have seen a preview.",
  );
  const input = h("input", { type: "file", name: "file", class: "unseen" });
  const element = h("label", { class: "drop" }, input, icon("upload"), title, note);

  /** @param {File | undefined} file */
  function take(file) {
    if (!file || !element.isConnected) return;
    element.classList.add("filled");
    fill(title, h("bdi", {}, file.name));
    setText(note, `${formatBytes(file.size)}. Drop or choose another to replace it.`);
    onFile(file);
  }
  input.addEventListener("change", () => take(input.files?.[0]));
  input.addEventListener("click", () => (input.value = "")); // or the same file, once mended, could not be chosen again
  // A file that misses the target would replace the console, so the whole window takes it.
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener(
    "drop",
    (event) => {
      event.preventDefault();
      take(event.dataTransfer?.files[0]);
    },
    { signal },
  );
  return element;
}
