// A workspace's files in three layers: the problem's, the episode's edits, and unsaved drafts.
// A text here lacks its last line end, since `view` does not show whether a file has one.

const trimmed = (text) => text.replace(/\n$/, "");

function withEdit(text, edit) {
  return trimmed(edit.old ? `${text}\n`.replace(edit.old, () => edit.new) : edit.new);
}

export class Files {
  #read = new Map();

  /** `seat.work` has `edits`, in order, and `drafts`, each with a `path`, `before` and `after`. */
  constructor(seat) {
    this.seat = seat;
    this.work = seat.work;
    this.listed = new Set(seat.setup.paths);
  }

  get paths() {
    const added = [...this.work.edits, ...this.work.drafts].map(({ path }) => path);
    return [...new Set([...this.listed, ...added])].sort();
  }

  draftOf(path) {
    return this.work.drafts.find((draft) => draft.path === path);
  }

  /** What has been read of the problem's own file, if anything. */
  original(path) {
    return this.listed.has(path) ? this.#read.get(path) : { lines: [], total: 0, read_only: null };
  }

  /** Reads the file's start, or with `more` its next lines. That spends no call. */
  async load(path, more = false) {
    const known = this.original(path);
    if (known && !more) return;
    const earlier = known?.lines ?? [];
    const excerpt = await this.seat.ask("file", { path, start: earlier.length + 1 });
    const read_only = known?.read_only ?? excerpt.read_only;
    this.#read.set(path, { ...excerpt, read_only, lines: [...earlier, ...excerpt.lines] });
  }

  /** The file as the episode has it, or null if it has none. It must have been loaded. */
  saved(path) {
    const start = this.listed.has(path) ? this.original(path).lines.join("\n") : null;
    return this.work.edits.filter((edit) => edit.path === path).reduce(withEdit, start);
  }

  text(path) {
    return this.draftOf(path)?.after ?? this.saved(path);
  }

  /** Makes `after` the file's draft. The saved text is no draft. */
  write(path, after) {
    const before = this.saved(path);
    this.revert(path);
    if (after !== before) this.work.drafts.push({ path, before, after });
  }

  revert(path) {
    this.work.drafts = this.work.drafts.filter((draft) => draft.path !== path);
  }

  /** Takes in an edit that the episode has made. What was typed since stays a draft. */
  record(edit) {
    this.work.edits.push(edit);
    const draft = this.draftOf(edit.path);
    if (draft) draft.before = withEdit(draft.before, edit);
    if (draft && draft.before === draft.after) this.revert(edit.path);
  }

  /** Takes in the drafts that went with the submission, as edits of whole files. */
  settle(submitted) {
    for (const { path, after } of submitted) this.record({ path, old: "", new: `${after}\n` });
  }

  /** Turns every edit back into a draft, for another episode to save. */
  async unsave() {
    const paths = [...new Set(this.work.edits.map(({ path }) => path))];
    for (const path of paths) {
      await this.load(path);
      while (this.original(path).lines.length < this.original(path).total) await this.load(path, true);
    }
    const texts = paths.map((path) => this.text(path));
    this.work.edits = [];
    paths.forEach((path, at) => this.write(path, texts[at]));
  }
}
