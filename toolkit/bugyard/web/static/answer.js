// Playing a task that has one answer.

import { Editor } from "./editor.js";
import { allow, byId } from "./page.js";
import { Seat, reveal } from "./seat.js";

export function play(bench, signal, reopen) {
  const seat = new Seat(bench, signal, reopen, {});
  const { domain, original } = seat.setup;
  const draft = (name) => seat.work[name] ?? seat.setup[name].text;

  function send(kind, experiment) {
    if (kind === "probe" && !seat.mayProbe) return;
    seat.act(async () => {
      await seat.step({ route: "answer", kind, content: draft("answer"), experiment, domain, original });
      reveal(byId(kind === "probe" ? "probed" : "result"));
    });
  }

  function edit(name, action) {
    const onChange = (text) => {
      seat.work[name] = text;
      seat.save();
    };
    const editor = new Editor(byId(name), signal, { onChange, keys: { "Mod-Enter": action } });
    editor.open({ ...seat.setup[name], text: draft(name) });
  }

  const submit = () => send("submit");
  const probe = () => send("probe", draft("probe"));
  edit("answer", submit);
  if (byId("probe")) edit("probe", probe);
  byId("submit").onclick = submit;
  byId("run-probe")?.addEventListener("click", probe);
  byId("trial")?.addEventListener("click", () => send("probe"));
  seat.onChange = () => {
    allow(byId("submit"), seat.isOpen);
    for (const id of ["trial", "run-probe"]) allow(byId(id), seat.mayProbe);
  };
  seat.resume();
}
