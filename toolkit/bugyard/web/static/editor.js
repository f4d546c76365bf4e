// A code editor, on CodeMirror.

import * as cm from "./vendor/codemirror.js";

const LANGUAGES = { python: () => cm.python(), sql: () => cm.sql({ dialect: cm.SQLite }) };

export const languageOf = (path) => ({ py: "python", sql: "sql" })[path.split(".").pop()];

/** The step by which the text indents its blocks, or failing that any of its lines. */
function indentationOf(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const margins = lines.map((line) => line.match(/^[ \t]*/)[0]);
  const steps = margins
    .map((margin, at) => ({ step: margin.slice(margins[at - 1]?.length), above: lines[at - 1] }))
    .filter(({ step, above }) => above && /^( +|\t+)$/.test(step));
  const opening = steps.find(({ above }) => /^\s*(def|class|if|for|while|with|try)\b.*:\s*$/.test(above));
  return (opening ?? steps[0])?.step ?? "    ";
}

export class Editor {
  /** Each document that was opened, so that it comes back with its cursor and its undo history. */
  #states = new Map();
  #current;

  /** `keys` maps shortcuts to actions. In a field, Tab moves on and lines have no numbers. */
  constructor(parent, signal, { onChange, keys = {}, isField = false }) {
    const run = (action) => () => (action(), true);
    const shortcuts = Object.entries(keys).map(([key, action]) => ({ key, run: run(action) }));
    this.extensions = [
      cm.keymap.of([...shortcuts, ...cm.defaultKeymap, ...cm.historyKeymap, ...cm.searchKeymap]),
      isField ? [] : [cm.lineNumbers(), cm.keymap.of([cm.indentWithTab])],
      [cm.history(), cm.indentOnInput(), cm.bracketMatching(), cm.highlightSpecialChars()],
      [cm.syntaxHighlighting(cm.classHighlighter), cm.EditorView.lineWrapping],
      cm.EditorView.updateListener.of((update) => update.docChanged && onChange(this.text)),
    ];
    this.view = new cm.EditorView({ parent });
    signal.addEventListener("abort", () => this.view.destroy());
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** Shows a document. `label` names it. Nothing happens if it is shown just so already. */
  open({ text, language, label, readOnly = false }) {
    this.#states.set(this.#current, this.view.state);
    this.#current = label;
    const known = this.#states.get(label);
    const isSame = known?.readOnly === readOnly && known.doc.eq(known.toText(text));
    if (isSame && known === this.view.state) return;
    this.view.setState(isSame ? known : this.#state(text, language, label, readOnly));
    const { head } = this.view.state.selection.main;
    this.view.scrollDOM.scrollTop = head && this.view.lineBlockAt(head).top - 100;
  }

  #state(doc, language, label, readOnly) {
    const own = [
      LANGUAGES[language]?.() ?? [],
      doc.includes("\t") ? cm.highlightWhitespace() : [],
      cm.indentUnit.of(indentationOf(doc)),
      cm.EditorState.readOnly.of(readOnly),
      cm.EditorView.contentAttributes.of({ "aria-label": label }),
    ];
    return cm.EditorState.create({ doc, extensions: [this.extensions, own] });
  }
}
