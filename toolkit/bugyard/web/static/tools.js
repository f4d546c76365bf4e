// The forms of a workspace's tools, which the server derives from their schemas.

import { Editor } from "./editor.js";
import { Refusal, allow, byId, report } from "./page.js";

const READERS = {
  line: (text) => text,
  text: (text) => text,
  list: (text) => text.split("\n").filter((line) => line.trim()),
  integer(text, name) {
    if (!/^\s*-?\d{1,15}\s*$/.test(text)) throw new Refusal(`“${name}” must be a whole number.`);
    return Number(text);
  },
  json(text, name) {
    try {
      return JSON.parse(text);
    } catch {
      throw new Refusal(`“${name}” must be JSON.`);
    }
  },
};

export class Tools {
  /** `call` gets a tool's name and its arguments. */
  constructor(seat, call) {
    this.seat = seat;
    this.forms = [...byId("tools").querySelectorAll("form")];
    this.choices = [...byId("tools").querySelectorAll("[name=tool]")];
    for (const choice of this.choices) {
      choice.checked = seat.work.tool ? choice.value === seat.work.tool : choice.checked;
      choice.onchange = () => {
        seat.work.tool = choice.value;
        seat.paint();
      };
    }
    for (const form of this.forms) this.#bind(form, call);
  }

  #bind(form, call) {
    const { tool } = form.dataset;
    const fields = [...form.querySelectorAll(".field")].map((box) => this.#field(box, form));
    form.onsubmit = () => {
      try {
        call(tool, Object.fromEntries(fields.flatMap((field) => this.#read(field))));
      } catch (error) {
        report(error);
      }
    };
  }

  #field(box, form) {
    const { seat } = this;
    const field = JSON.parse(box.dataset.field);
    const label = `${form.dataset.tool} ${field.name}`;
    const text = seat.work.typed[label] ?? "";
    const onChange = (typed) => {
      seat.work.typed[label] = typed;
      seat.save();
    };
    const input = box.querySelector("input");
    if (input) {
      Object.assign(input, { value: text, oninput: () => onChange(input.value) });
    } else {
      const options = { onChange, isField: true, keys: { "Mod-Enter": () => form.requestSubmit() } };
      const language = field.name === "code" && (seat.setup.domain === "sql" ? "sql" : "python");
      new Editor(box.querySelector(".editor"), seat.signal, options).open({ text, language, label });
    }
    return { ...field, label };
  }

  /** A mistake that is caught here costs no call. */
  #read({ name, kind, label, is_required, may_be_empty }) {
    const text = this.seat.work.typed[label] ?? "";
    if (!text && !may_be_empty) throw new Refusal(`Fill in “${name}” first.`);
    return text || is_required ? [[name, READERS[kind](text, name)]] : [];
  }

  paint() {
    const unsaved = this.seat.work.drafts.length;
    const chosen = this.choices.find((choice) => choice.checked).value;
    const files = unsaved === 1 ? "your file" : `your ${unsaved} files`;
    let cost = unsaved ? `${unsaved + 1} calls, as it saves ${files} first` : "1 call";
    if (!this.seat.kept.standing.probes_left) cost = "No calls are left.";
    for (const form of this.forms) {
      form.hidden = form.dataset.tool !== chosen;
      form.querySelector(".cost").textContent = cost;
      allow(form.querySelector(".actions button"), this.seat.mayProbe);
    }
  }
}
