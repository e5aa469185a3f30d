// Answers the page's requests as the server would: with Python in workers, and the player's files in the browser.

import { answerEarly, hasWaiting } from "./early.js";
import { lackingFeature } from "./features.js";
import { tell } from "./notices.js";
import { keepOffline } from "./offline.js";
import { Rank, engineReady, hasEngine, isFree, isStarted, onWorker, warmUp, withVariants } from "./pool.js";
import { RELEASE } from "./release.js";
import { shareOut } from "./sharing_out.js";

const lacking = lackingFeature();
let requests = 0;
let inOrder = Promise.resolve();
let isBegun = false;
let hasPuzzles = false; // whether Python has opened the bank, which takes a phone some seconds

/** Starts the workers. After a failure, the next request starts them again. */
function begin() {
  if (isBegun || lacking) return;
  isBegun = true;
  warmUp().catch((error) => {
    isBegun = false;
    tell("engine", error.message);
  });
  hasWaiting().then((has) => has && plainCall(requestFor("GET", "stats", new Uint8Array())).catch(() => {}));
}

/** On a first visit the workers wait for the first screen, which has the network to itself till then. */
export function prepare() {
  if (lacking) return tell("lacking", lacking, { isUrgent: true });
  keepOffline(engineReady);
  if (navigator.serviceWorker?.controller) begin();
}

function requestFor(method, path, body) {
  const route = path.split("?")[0];
  const kind = RELEASE.routes.find(([verb, pattern]) => verb === method && RegExp(`^${pattern}$`).test(route))?.[2];
  const rank = Rank[kind] ?? Rank.DATA;
  return { number: (requests += 1), method, path, body, rank, needsEngine: rank !== Rank.DATA };
}

/** Plain calls keep their order, so that a screen sees what the last one did. */
function inTurn(work) {
  const done = inOrder.then(work);
  inOrder = done.catch(() => {});
  return done;
}

/** Runs it on files that are up to date, and stores what it changes. If another tab got there first, runs it again. */
async function run(request, { signal, onReport, worker: owner, results = [] } = {}) {
  const { number, method, path, body, rank, needsEngine, needsVariants } = request;
  return onWorker({ rank, needsEngine, needsVariants, signal, owner }, async (worker) => {
    for (let isAfresh = false; ; isAfresh = true, results = []) {
      const outcome = await worker.answer({ number, method, path, body, results, isAfresh }, signal, onReport);
      if (!outcome.isStale) {
        if (!outcome.pieces) worker.forget(number);
        return { ...outcome, worker };
      }
    }
  });
}

async function plainCall(request) {
  const attempt = (needs) => withVariants((more) => inTurn(() => run({ ...request, ...needs, ...more })));
  const outcome = await attempt({});
  if (!outcome.needs_engine) return outcome;
  await warmUp();
  return attempt({ needsEngine: true });
}

async function job(request, signal, onReport) {
  await inOrder;
  // A job that is run again reports from its start.
  let [furthest, isResumed] = [0, false];
  const onward = (report) => {
    if (signal?.aborted || (isResumed && report.progress < furthest)) return;
    furthest = report.progress;
    onReport?.(report);
  };
  const first = await withVariants((needs) => run({ ...request, ...needs }, { signal, onReport: onward }));
  isResumed = true;
  // A job that stopped for the other euchres has been forgotten, and its results so far with it.
  const resume = (results) =>
    withVariants((needs) => {
      const given = needs.needsVariants ? [] : results;
      return run({ ...request, ...needs }, { signal, onReport: onward, worker: first.worker, results: given });
    });
  return shareOut(first, resume, signal).finally(() => first.worker.forget(request.number));
}

async function reply(path, given, signal, onReport) {
  if (path === "status") return { engine: "here" }; // the site says by itself how loading goes
  const isDaily = /^daily\/[^/]+$/.test(path);
  const early = (isDaily ? !(hasPuzzles && isFree()) : !isStarted()) && (await answerEarly(path, given));
  begin();
  if (!early) return fromPython(path, given, signal, onReport);
  if (!isDaily) return early.reply;
  // This stores the answer too.
  const later = fromPython(`daily/${early.reply.date}`).then((day) => (hasPuzzles = true) && day, () => null);
  return early.reply.question ? early.reply : { ...early.reply, later };
}

async function fromPython(path, given, signal, onReport) {
  if (lacking) throw new Error(lacking);
  const body = new Uint8Array(await (given instanceof Blob ? given : new Blob([JSON.stringify(given) ?? ""])).arrayBuffer());
  const request = requestFor(given === undefined ? "GET" : "POST", path, body);
  const outcome = await (request.rank === Rank.DATA ? plainCall(request) : job(request, signal, onReport));
  signal?.throwIfAborted();
  if (outcome.error) throw Object.assign(new Error(outcome.error), { isRefusal: outcome.is_refusal });
  return JSON.parse(outcome.reply);
}

/** A game that is handed over during loading may wait long, with no sign of it on the screen. */
function acknowledge(path, given, answered) {
  const name = new URLSearchParams(path.split("?")[1]).get("name");
  if (!(given instanceof Blob) || name === null || hasEngine()) return;
  tell("file", `Got ${name || "it"}. It will be read as soon as the engine has loaded.`, { isUrgent: true });
  answered.catch(() => {}).then(() => tell("file", null));
}

/** As with a server, aborting cancels a job, while a plain call is still carried out. */
export function answer(path, given, signal, onReport) {
  const answered = new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = () => reject(signal.reason);
    signal?.addEventListener("abort", stop);
    reply(path, given, signal, onReport)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", stop));
  });
  acknowledge(path, given, answered);
  return answered;
}
