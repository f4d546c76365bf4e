// Requests to the UI's server. Each waits out an outage, and asks for the token if it needs one.

import { Refusal, byId, keep, recall, say } from "./page.js";

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;
const PASSING = new Set([408, 429]);

/** The reply to a GET, or with `body` a POST. Once `signal` aborts, it can only throw. */
export async function ask(path, signal, body) {
  const stopper = new AbortController();
  const wanted = AbortSignal.any([signal, stopper.signal]);
  let pause = 0;
  for (;;) {
    const { status, reply } = await send(path, wanted, body);
    wanted.throwIfAborted();
    const detail = typeof reply?.detail === "string" ? reply.detail : null;
    if (status === 401) {
      await tokenTyped(wanted);
    } else if (status >= 500 || PASSING.has(status)) {
      const cause = detail ?? "The server does not answer.";
      say(`${cause} Your work is kept. Trying again…`, { kind: "note", stop: () => stopper.abort() });
      pause = Math.min(2 * pause || FIRST_PAUSE_MS, LONGEST_PAUSE_MS);
      await next(window, "online", wanted, pause);
    } else {
      if (pause || !byId("lock").hidden) say("");
      byId("lock").hidden = true;
      if (status === 200) return reply;
      throw new Refusal(detail ?? `The server refused that, with status ${status}.`, status);
    }
  }
}

async function send(path, signal, body) {
  const token = encodeURIComponent(recall("token") ?? "");
  const headers = { "content-type": "application/json", "x-bugyard-token": token };
  const sent = body && { method: "POST", body: JSON.stringify(body) };
  try {
    const response = await fetch(`/web/api/${path}`, { headers, signal, ...sent });
    // A proxy's own refusal is not JSON, and a reply that breaks off counts as none.
    const reply = response.ok ? await response.json() : await response.json().catch(() => null);
    return { status: response.status, reply };
  } catch {
    return { status: 503 };
  }
}

async function tokenTyped(signal) {
  const lock = byId("lock");
  say(recall("token") ? "That is not this server's token." : "");
  lock.hidden = false;
  lock.elements.token.select();
  lock.elements.token.focus();
  await next(lock, "submit", signal);
  keep("token", lock.elements.token.value.trim().toWellFormed());
}

/** Waits for an event, or for `limitMs` if that is given. */
function next(target, name, signal, limitMs) {
  return new Promise((resolve, reject) => {
    target.addEventListener(name, resolve, { once: true, signal });
    signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    if (limitMs) setTimeout(resolve, limitMs);
  });
}
