// Answers the page's requests as the server would: with Python in workers, and the player's files in the browser.

import { answerEarly, hasWaiting } from "./early.js";
import { lackingFeature } from "./features.js";
import { tell } from "./notices.js";
import { Rank, isStarted, onWorker, warmUp } from "./pool.js";
import { RELEASE } from "./release.js";
import { shareOut } from "./sharing_out.js";

const lacking = lackingFeature();
let requests = 0;
let inOrder = Promise.resolve();
let begin = null;

/** Starts the workers. On a first visit that waits for the first screen, which has the network to itself till then. */
export function prepare(onEngineReady) {
  if (lacking) tell("lacking", lacking, { isUrgent: true });
  begin = () => {
    begin = () => {};
    if (lacking) return;
    // A failure here comes up again, with a retry, when a screen needs the engine.
    warmUp(onEngineReady).catch(() => {});
    hasWaiting().then((has) => has && inTurn(() => run(requestFor("GET", "stats", new Uint8Array()))).catch(() => {}));
  };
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
  const { number, method, path, body, rank, needsEngine } = request;
  return onWorker({ rank, needsEngine, signal, owner }, async (worker) => {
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
  const outcome = await inTurn(() => run(request));
  if (!outcome.needs_engine) return outcome;
  await warmUp();
  return inTurn(() => run({ ...request, needsEngine: true }));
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
  const first = await run(request, { signal, onReport: onward });
  isResumed = true;
  const resume = (results) => run(request, { signal, onReport: onward, worker: first.worker, results });
  return shareOut(first, resume, signal).finally(() => first.worker.forget(request.number));
}

async function reply(path, given, signal, onReport) {
  if (path === "status") return { engine: "here" }; // the site says by itself how loading goes
  const early = !isStarted() && (await answerEarly(path, given));
  begin();
  if (early) return early.reply;
  if (lacking) throw new Error(lacking);
  const body = new Uint8Array(await (given instanceof Blob ? given : new Blob([JSON.stringify(given) ?? ""])).arrayBuffer());
  const request = requestFor(given === undefined ? "GET" : "POST", path, body);
  const outcome = await (request.rank === Rank.DATA ? plainCall(request) : job(request, signal, onReport));
  signal?.throwIfAborted();
  if (outcome.error) throw Object.assign(new Error(outcome.error), { isRefusal: outcome.is_refusal });
  return JSON.parse(outcome.reply);
}

/** As with a server, aborting cancels a job, while a plain call is still carried out. */
export function answer(path, given, signal, onReport) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = () => reject(signal.reason);
    signal?.addEventListener("abort", stop);
    reply(path, given, signal, onReport)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", stop));
  });
}
