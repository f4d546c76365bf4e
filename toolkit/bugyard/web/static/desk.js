// A workspace's file tree and editor.

import { Editor, languageOf } from "./editor.js";
import { allow, byId, element, report } from "./page.js";

export class Desk {
  #listed;

  /** `save` is called with the draft that the visitor wants saved. */
  constructor(seat, files, save) {
    Object.assign(this, { seat, files, work: seat.work });
    const saveOpen = () => {
      const draft = files.draftOf(this.work.open);
      if (draft) save(draft);
    };
    const onChange = (text) => this.#change(() => files.write(this.work.open, text));
    this.editor = new Editor(byId("file"), seat.signal, { onChange, keys: { "Mod-s": saveOpen } });
    byId("save").onclick = saveOpen;
    byId("revert").onclick = () => seat.isOpen && this.#change(() => files.revert(this.work.open));
    byId("more").onclick = () => this.#showMore().catch(report);
    byId("new-file").onsubmit = (event) => this.#create(event.target).catch(report);
    this.#open(this.work.open ?? seat.setup.first);
  }

  #change(change) {
    change();
    if (!this.files.paths.includes(this.work.open)) this.#open(this.seat.setup.first);
    this.seat.save();
    this.seat.paint();
  }

  #open(path) {
    this.work.open = path;
    if (path) this.files.load(path).then(() => this.seat.paint(), report);
  }

  async #showMore() {
    const { scrollTop } = this.editor.view.scrollDOM;
    await this.files.load(this.work.open, true);
    this.seat.paint();
    this.editor.view.scrollDOM.scrollTop = scrollTop;
  }

  async #create(form) {
    if (!this.seat.isOpen) return;
    const path = await this.seat.ask("new-path", { path: form.elements[0].value });
    form.reset();
    this.#change(() => {
      if (!this.files.paths.includes(path)) this.files.write(path, "");
      this.#open(path);
    });
    this.editor.view.focus();
  }

  paint() {
    const { seat, files } = this;
    const path = this.work.open;
    const original = files.original(path);
    const isCut = Boolean(original) && original.lines.length < original.total;
    const readOnly = !original || isCut || Boolean(original.read_only) || seat.kept.standing.done;
    const text = original ? (files.text(path) ?? "") : "";
    this.editor.open({ text, language: languageOf(path), label: path, readOnly });
    byId("path").textContent = path;
    byId("file-note").textContent = this.#note(original, isCut);
    byId("more").hidden = !isCut;
    allow(byId("save"), seat.mayProbe && files.draftOf(path));
    allow(byId("revert"), seat.isOpen && files.draftOf(path));
    this.#paintTree();
  }

  #note(original, isCut) {
    if (!original) return "Loading…";
    const counts = [original.lines.length, original.total].map((count) => count.toLocaleString("en"));
    const notes = [
      original.read_only && `Read-only: ${original.read_only}`,
      isCut && `These are the first ${counts[0]} of ${counts[1]} lines.`,
    ];
    const usual = "Reading files here is free. A model spends a call on each view.";
    return notes.filter(Boolean).join(" ") || usual;
  }

  #paintTree() {
    const { paths } = this.files;
    if (this.#listed !== paths.join("\n")) byId("tree").replaceChildren(...this.#branches(paths, ""));
    this.#listed = paths.join("\n");
    for (const leaf of byId("tree").querySelectorAll("button")) {
      const isChanged = this.work.changed.includes(leaf.value);
      leaf.dataset.state = this.files.draftOf(leaf.value) ? "unsaved" : isChanged ? "changed" : "";
      leaf.title = [leaf.value, leaf.dataset.state].filter(Boolean).join(", ");
      leaf.setAttribute("aria-current", String(leaf.value === this.work.open));
    }
  }

  /** The elements for what is in a folder: its folders, and then its files. */
  #branches(paths, folder) {
    const nameOf = (path) => path.slice(folder.length).match(/^[^/]*\/?/)[0];
    const folders = [];
    const leaves = [];
    for (const [name, below] of Map.groupBy(paths, nameOf)) {
      if (name.endsWith("/")) {
        const inside = this.#branches(below, folder + name);
        folders.push(element("details", { open: true }, element("summary", {}, name), ...inside));
      } else {
        const onclick = () => this.#change(() => this.#open(below[0]));
        leaves.push(element("button", { type: "button", value: below[0], onclick }, name));
      }
    }
    return [...folders, ...leaves];
  }
}
