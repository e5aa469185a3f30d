// The workers, each with a Python of its own, and the queue of what waits for one.

import { download } from "./downloads.js";
import { showLoading, tell } from "./notices.js";
import { Python } from "./python.js";

export const Rank = { DATA: 0, SHORT_JOB: 1, LONG_JOB: 2, PIECE: 3, WARM_UP: 4 };

// An older iPhone ends a tab that takes some 300 MB, as two workers can.
const IS_PHONE = matchMedia("(pointer: coarse)").matches || /Mobi|Android/.test(navigator.userAgent);
const LEAST = IS_PHONE ? 1 : 2; // so that a tap is answered while an analysis runs
const MOST = IS_PHONE ? 1 : 3;
const SECOND_AFTER_MS = 1000; // the first verdict has the processor to itself

const workers = [];
let queue = [];
let wanted = 1;
let onReady = null;

/** Resolves when a worker first has the engine, however many tries that takes. */
export const engineReady = new Promise((resolve) => (onReady = resolve));

export const isStarted = () => workers.some((worker) => worker.isStarted);
export const hasEngine = () => workers.some((worker) => worker.hasEngine);
export const isFree = () => workers.some((worker) => worker.isStarted && !worker.isBusy);

function remove(worker, error) {
  workers.splice(workers.indexOf(worker), 1);
  wanted = Math.max(1, workers.length);
  const isStranded = (task) => task.owner === worker || !workers.length;
  for (const task of queue.filter(isStranded)) task.reject(error);
  queue = queue.filter((task) => !isStranded(task));
  if (workers.length) return;
  showLoading(null);
  tell("engine", error.message);
}

function grow() {
  while (workers.length < wanted) {
    const worker = new Python((error) => remove(worker, error));
    workers.push(worker);
    const onStarted = () => {
      tell("engine", null);
      dispatch();
    };
    worker.start(workers.length > 1).then(onStarted, worker.fail);
  }
}

function dispatch() {
  for (const task of [...queue].sort((one, other) => one.rank - other.rank)) {
    const free = workers.filter((worker) => worker.isStarted && !worker.isBusy);
    const worker = free.find((each) => !task.owner || each === task.owner);
    if (!worker) continue;
    queue = queue.filter((other) => other !== task);
    worker.isBusy = true;
    perform(task, worker).then(task.resolve, task.reject);
  }
}

async function perform({ needsEngine, needsVariants, signal, work }, worker) {
  try {
    signal?.throwIfAborted();
    if (needsEngine && !worker.hasEngine) {
      await worker.startEngine();
      showLoading(null);
      tell("engine", null);
      setTimeout(() => want(LEAST), SECOND_AFTER_MS);
      onReady();
    }
    if (needsVariants && !worker.hasVariants) await worker.startVariants();
    return await work(worker);
  } finally {
    worker.isBusy = false;
    setTimeout(dispatch); // whoever awaits this may have something more urgent to follow it with
  }
}

function want(count) {
  wanted = Math.max(wanted, count);
  grow();
}

export const useEveryCore = () => want(Math.min(Math.max(navigator.hardwareConcurrency ?? 0, LEAST), MOST));

/** Calls `work(worker)` when one is free, or the `owner` is. Lower ranks go first. */
export async function onWorker(needs, work) {
  grow();
  if (needs.needsEngine) await download("engine");
  if (needs.needsVariants) await download("variants");
  if (needs.owner && !workers.includes(needs.owner)) throw needs.owner.failure;
  return new Promise((resolve, reject) => {
    queue.push({ ...needs, work, resolve, reject });
    grow();
    dispatch();
  });
}

/** Python says when it comes upon one of the other euchres. Then `attempt(needs)` is made again, with their files. */
export async function withVariants(attempt) {
  const outcome = await attempt({});
  if (!outcome.needs_variants) return outcome;
  // Here, so that it holds up no other call.
  await Promise.all([download("engine"), download("variants")]);
  return attempt({ needsEngine: true, needsVariants: true });
}

export async function doPiece(needs, piece) {
  const work = (worker) => worker.ask({ op: "piece", piece });
  return (await withVariants((more) => onWorker({ ...needs, ...more }, work))).result;
}

/** Resolves once a worker has the engine. */
export const warmUp = () => onWorker({ rank: Rank.WARM_UP, needsEngine: true }, () => {});
