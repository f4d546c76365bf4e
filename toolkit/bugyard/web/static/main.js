// Shows the screen that the address names. Links and forms only change the address.

import { byId, keep, recall, report, say } from "./page.js";
import { ask } from "./server.js";

const main = document.querySelector("main");
const BENCHES = { answering: "./answer.js", workspace: "./workspace.js" };
let loading = new AbortController();
// Its signal ends all that the screen has under way, so nothing of it can reach the next one.
let mounted = new AbortController();

/** `isNew` adds to the history. A new address that is refused leaves the screen as it is. */
async function show(url, isNew) {
  loading.abort();
  const { signal } = (loading = new AbortController());
  const typed = document.activeElement.value;
  main.setAttribute("aria-busy", "true");
  if (!isNew) markTab(url.pathname);
  try {
    const screen = await ask(`screens/${url.pathname.slice("/web/".length)}${url.search}`, signal);
    const content = document.createRange().createContextualFragment(screen.html);
    const script = BENCHES[content.getElementById("bench")?.className];
    const bench = script && (await import(script));
    signal.throwIfAborted();
    goTo(screen, isNew);
    mount(content, bench, typed);
  } catch (error) {
    if (!isNew && !signal.aborted) mount(new DocumentFragment());
    report(error);
  } finally {
    if (!signal.aborted) main.removeAttribute("aria-busy");
  }
}

function goTo({ address, title }, isNew) {
  const [path, here] = [address.split("?")[0], location.pathname + location.search];
  if (isNew && path !== location.pathname) scrollTo(0, 0);
  history[isNew && address !== here ? "pushState" : "replaceState"](null, "", address);
  document.title = `${title} · Bugyard`;
  if (path === "/web/play") keep("play", address);
  markTab(path);
}

function markTab(path) {
  for (const tab of document.querySelectorAll("[data-screen]")) {
    const isHere = tab.dataset.screen === (path.split("/")[2] || "play");
    tab.setAttribute("aria-current", isHere ? "page" : "false");
    if (tab.dataset.screen === "play") tab.href = recall("play") ?? "/web/play";
  }
}

/** The focus stays in its control, and so does what was typed there since the request. */
function mount(content, bench, typed) {
  mounted.abort();
  const { signal } = (mounted = new AbortController());
  const focused = document.activeElement;
  say("");
  main.replaceChildren(content);
  main.inert = false;
  const heir = focused.id && byId(focused.id);
  if (heir instanceof HTMLInputElement && focused.value !== typed) heir.value = focused.value;
  if (heir) heir.focus({ preventScroll: true });
  bench?.play(byId("bench"), signal, reopen);
  for (const panel of main.querySelectorAll("[data-load]")) {
    ask(panel.dataset.load, signal).then((html) => (panel.innerHTML = html), report);
  }
}

/** Ends the screen's work at once, and shows its address afresh. */
function reopen() {
  mounted.abort();
  main.inert = true;
  show(location, false);
}

async function copy(button) {
  const program = button.closest(".snippet").querySelector("pre");
  getSelection().selectAllChildren(program);
  // Only a page on localhost or HTTPS has a clipboard. Elsewhere the text is left selected.
  await navigator.clipboard?.writeText(program.textContent);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/web/']");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    show(new URL(link.href), true);
  }
  if (event.target.matches("[data-copy]")) copy(event.target).catch(() => say("Copy the selected text."));
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!event.target.matches(".choices")) return;
  const url = new URL(event.target.action);
  url.search = new URLSearchParams(new FormData(event.target, event.submitter));
  show(url, true);
});

document.addEventListener("change", (event) => {
  if (event.target.matches(".choices select")) event.target.form.requestSubmit();
});

addEventListener("popstate", () => show(location, false));

// A Hugging Face Space names its visitor's theme in the first address.
const theme = new URLSearchParams(location.search).get("__theme") ?? recall("theme");
if (theme === "dark" || theme === "light") {
  keep("theme", theme);
  document.documentElement.style.colorScheme = theme;
}
show(location, false);
