// The page's entry: shows the screen that the address names, as in "#quiz?theme=donation".

import { call, isSite } from "./api.js";
import { h, show } from "./dom.js";
import { capital } from "./format.js";
import { setUpFrame } from "./frame.js";
import { showFailure } from "./requests.js";
import { syncSaved } from "./saved.js";
import { always } from "./screens/always.js";
import { analyse } from "./screens/analyse.js";
import { charts } from "./screens/charts.js";
import { daily } from "./screens/daily.js";
import { learn } from "./screens/learn.js";
import { play } from "./screens/play.js";
import { progress } from "./screens/progress.js";
import { quiz } from "./screens/quiz.js";
import { review } from "./screens/review.js";
import { game, puzzle } from "./screens/shared.js";

// A screen is `(root, query, signal)`; the signal is aborted when the player leaves it.
const SCREENS = { analyse, review, learn, daily, quiz, play, progress, charts, always, puzzle, game };
const TAB_OF = { charts: "analyse", always: "analyse", puzzle: "quiz", game: "review" }; // screens that are reached from another
const ENGINE_POLL_MS = 500;
const WARMING = {
  loading: "The engine is warming up…",
  compiling: "The engine is warming up. The very first start takes about half a minute.",
  extending: "The engine is getting ready for these rules. This happens once, and takes about half a minute.",
};
let nextLook = null;
let visit = new AbortController();

async function route() {
  const [asked, query = ""] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(SCREENS, asked) ? asked : "analyse";
  visit.abort();
  visit = new AbortController();
  document.title = `${capital(name)} · Euchre`;
  const tab = `#${TAB_OF[name] ?? name}`;
  for (const link of document.querySelectorAll(".tabs a")) link.ariaCurrent = link.hash === tab ? "page" : null;
  const root = h("div.screen", { class: name });
  show(document.querySelector("main"), h("h1.unseen", {}, capital(name)), root);
  scrollTo(0, 0);
  try {
    await SCREENS[name](root, new URLSearchParams(query), visit.signal);
  } catch (error) {
    showFailure(error, route);
  }
}

async function watchEngine() {
  const notice = document.querySelector("#warming");
  const { engine } = await call("status").catch(() => ({ engine: "unknown" }));
  notice.hidden = !(engine in WARMING);
  notice.textContent = WARMING[engine] ?? "";
  clearTimeout(nextLook);
  if (!notice.hidden) nextLook = setTimeout(watchEngine, ENGINE_POLL_MS);
}

setUpFrame();
// Another browser, or an import in the terminal, may have added some. Without them the page still works.
if (!isSite()) await syncSaved().catch(() => {});
addEventListener("hashchange", route);
// The browser does nothing with a link to the address that is open, but the player expects the screen afresh.
document
  .querySelector(".tabs")
  .addEventListener("click", ({ target }) => target.closest("a")?.hash === location.hash && route());
history.scrollRestoration = "manual";
route();
watchEngine();
addEventListener("slowreply", watchEngine);
