// Playing a workspace task. Every call that it spends is one that a model could have made.

import { Desk } from "./desk.js";
import { Files } from "./files.js";
import { Refusal, allow, byId } from "./page.js";
import { Seat, reveal } from "./seat.js";
import { Tools } from "./tools.js";

/** The latest call is listed under the forms, which stay in view for the next one. */
function revealCall() {
  const { top, bottom } = byId("calls").lastElementChild.getBoundingClientRect();
  if (top < 100 || bottom > innerHeight) byId("tools").scrollIntoView();
}

export function play(bench, signal, reopen) {
  const start = { edits: [], drafts: [], changed: [], calls: [], typed: {} };
  const seat = new Seat(bench, signal, reopen, start);
  const [files, { work }] = [new Files(seat), seat];

  async function save(draft) {
    if (!files.draftOf(draft.path)) return;
    const outcome = await seat.step({ route: "call", tool: "edit", rewrites: [{ ...draft }] });
    if (outcome?.edit) return;
    revealCall();
    throw new Refusal(`${draft.path} was not saved. The output of the edit call says why.`);
  }

  /** Tools run on the episode's files, so the editor's changes go there first. */
  async function call(tool, given) {
    if (work.drafts.length >= seat.kept.standing.probes_left) {
      throw new Refusal("Too few calls are left to save your files first. Submit takes them as they are.");
    }
    for (const draft of [...work.drafts]) await save(draft);
    await seat.step({ route: "call", tool, arguments: given });
    revealCall();
  }

  /** An edit is exact, and a patch is read forgivingly, so one takes only what no call is left for. */
  async function submit() {
    for (const draft of work.drafts.slice(0, seat.kept.standing.probes_left)) await save(draft);
    const outcome = await seat.step({ route: "call", tool: "submit", rewrites: structuredClone(work.drafts) });
    if (outcome?.done) reveal(byId("result"));
    else revealCall();
  }

  const desk = new Desk(seat, files, (draft) => seat.mayProbe && seat.act(() => save(draft)));
  const tools = new Tools(seat, (tool, given) => seat.mayProbe && seat.act(() => call(tool, given)));
  byId("submit").onclick = () => seat.act(submit);
  for (const jump of bench.querySelectorAll("[data-jump]")) {
    jump.onclick = () => byId(jump.dataset.jump).scrollIntoView();
  }
  seat.onOutcome = (outcome, move) => {
    work.changed = outcome.changed_files;
    if (outcome.call) work.calls.push(outcome.call);
    if (outcome.edit) files.record(outcome.edit);
    if (outcome.done) files.settle(move.rewrites ?? []);
  };
  seat.onExpiry = async () => {
    await files.unsave();
    Object.assign(work, { changed: [], calls: [] });
  };
  seat.onChange = () => {
    const list = byId("calls");
    for (const html of work.calls.slice(list.children.length)) list.insertAdjacentHTML("beforeend", html);
    allow(byId("submit"), seat.isOpen);
    desk.paint();
    tools.paint();
  };
  seat.resume();
}
