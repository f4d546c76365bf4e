// What every screen uses: its elements, the notice, and the tab's own storage.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A button that is off stays focusable, so that a keyboard does not lose its place. */
export function allow(button, isAllowed) {
  button?.setAttribute("aria-disabled", String(!isAllowed));
}

/** A refusal in words for the visitor. `status` is the server's, if it came from there. */
export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/** Shows one notice in place of any other. `stop` is what its button does, besides closing it. */
export function say(message, { kind = "alert", stop } = {}) {
  const notice = byId("notice");
  const [text, button] = notice.children;
  Object.assign(notice, { hidden: !message, className: kind });
  if (text.textContent !== message) text.textContent = message;
  button.textContent = stop ? "Stop trying" : "Close";
  button.onclick = () => {
    say("");
    stop?.();
  };
}

/** Says what went wrong, unless it is only that the visitor has moved on. */
export function report(error) {
  if (error.name === "AbortError") return;
  say(error instanceof Refusal ? error.message : `The page failed: ${error}. Reload it.`);
  if (!(error instanceof Refusal)) reportError(error);
}

// A browser may refuse storage to a framed page, or run out of it. What it refuses lasts until a reload.
const unstored = new Map();

export function recall(key) {
  try {
    return unstored.has(key) ? unstored.get(key) : JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Keeps a value for this tab, or with null forgets it. False means that a reload will lose it. */
export function keep(key, value) {
  try {
    sessionStorage.removeItem(key);
    if (value !== null) sessionStorage.setItem(key, JSON.stringify(value));
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}
