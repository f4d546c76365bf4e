// One problem's episode in this tab. All of its state is in `kept`, which a reload restores.

import { Refusal, byId, keep, recall, report, say } from "./page.js";
import { ask } from "./server.js";

const EXPIRED =
  "The episode's session has expired, so that was not run. Your work is kept, " +
  "and your next step starts a new episode.";

export class Seat {
  busy = false;
  /** Called to bring the bench's controls in line with the state. */
  onChange = () => {};
  /** Called with each step's outcome and move, before the state is stored. */
  onOutcome = () => {};
  /** Called before an expired episode is forgotten, to move what it held into `work`. */
  onExpiry = async () => {};
  #painted = {};

  /** `work` is the bench's own state at the start. `reopen` shows the screen afresh. */
  constructor(bench, signal, reopen, work) {
    this.problem = bench.dataset.problem;
    this.setup = JSON.parse(bench.dataset.setup);
    this.signal = signal;
    this.reopen = reopen;
    this.key = `seat ${this.problem}`;
    this.kept = recall(this.key) ?? this.#fresh(work);
    byId("start-over").onclick = () => this.#startOver();
  }

  #fresh(work) {
    // The episode begins with the first step, so that looking at a problem stores nothing.
    const standing = { done: false, probes_left: this.setup.probes_left };
    return { episode: null, pending: null, last: null, standing, parts: {}, work };
  }

  get work() {
    return this.kept.work;
  }

  get isOpen() {
    return !this.busy && !this.kept.standing.done;
  }

  get mayProbe() {
    return this.isOpen && this.kept.standing.probes_left > 0;
  }

  /** Shows the state, and finishes a step whose reply never came. */
  resume() {
    const { pending, news } = this.kept;
    this.paint();
    if (pending) this.act(() => this.step(JSON.parse(pending.sent)));
    if (news) {
      say(news);
      delete this.kept.news;
      this.save();
    }
  }

  /** Runs one action of the visitor's. Any other that comes meanwhile is dropped. */
  async act(action) {
    if (!this.isOpen) return;
    this.busy = true;
    say("");
    this.paint();
    await action().catch(report);
    this.busy = false;
    this.paint();
  }

  ask(path, body) {
    return ask(path, this.signal, { problem_id: this.problem, ...body });
  }

  /** Takes a step. The same one twice running would give the same again, so it is sent once. */
  async step(move) {
    const { kept } = this;
    const sent = JSON.stringify(move);
    if (sent === kept.last) {
      return say("That is the same as your last step, so it was not sent again.", { kind: "note" });
    }
    if (kept.pending?.sent !== sent) kept.pending = { sent, id: `${Date.now()}-${Math.random()}` };
    this.save();
    const { parts, ...outcome } = await this.#send(move).catch((error) => this.#failed(error));
    Object.assign(kept.parts, parts);
    const standing = { done: outcome.done, probes_left: outcome.probes_left };
    Object.assign(kept, { pending: null, last: sent, standing });
    this.onOutcome(outcome, move);
    this.save();
    this.paint();
    return outcome;
  }

  async #send({ route, ...move }) {
    this.kept.episode ??= await this.ask("start");
    this.save();
    const ids = { session_id: this.kept.episode.session_id, request_id: this.kept.pending.id };
    return this.ask(route, { ...move, ...ids });
  }

  async #failed(error) {
    if (!(error instanceof Refusal)) throw error;
    this.kept.pending = null;
    this.save();
    if (error.status !== 404 || !this.kept.episode) throw error;
    await this.onExpiry();
    this.#replace({ ...this.#fresh(this.work), news: EXPIRED });
    throw this.signal.reason;
  }

  #startOver() {
    const hasWork = recall(this.key) && !this.kept.standing.done;
    if (!hasWork || confirm("Leave this episode and your changes, and start afresh?")) this.#replace(null);
  }

  #replace(kept) {
    keep(this.key, kept);
    this.reopen();
  }

  save() {
    if (this.signal.aborted || keep(this.key, this.kept) || this.hasWarned) return;
    this.hasWarned = true;
    say("This tab cannot store your work, so a reload would lose it.");
  }

  paint() {
    if (this.signal.aborted) return;
    for (const [id, html] of Object.entries(this.kept.parts)) {
      if (this.#painted[id] !== html) byId(id).innerHTML = this.#painted[id] = html;
    }
    const address = this.kept.episode?.address;
    Object.assign(byId("episode"), { hidden: !address, href: address ?? "" });
    byId("busy").hidden = !this.busy;
    this.onChange();
  }
}

/** Scrolls just far enough to show an element, or the top of one that is too tall. */
export function reveal(shown) {
  const isTall = shown.offsetHeight > 0.8 * innerHeight;
  shown.scrollIntoView({ block: isTall ? "start" : "nearest" });
}
