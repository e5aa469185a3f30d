// Until Python has started, some requests are answered from replies that it worked out when the site was built.
// A daily answer is kept in a file, for trainer/web/site/early.py to store.

import { dayState, localDate, withAnswer, withResult } from "../js/day.js";
import { addressOf, keep, kept as keptFile } from "./cache.js";
import { RELEASE } from "./release.js";
import { changesSince, commit } from "./store.js";

const FILE = "early.json";
const DAY_MS = 86_400_000;
const PATIENCE_MS = 3000; // for the network, where Python is at hand and can answer instead
const tables = new Map();

function table(name) {
  const load = async () => {
    const path = `advance/${name}.bin`;
    const signal = navigator.serviceWorker?.controller && AbortSignal.timeout(PATIENCE_MS);
    const held = await keptFile(path);
    const packed = held ?? (await (await fetch(addressOf(path), { signal })).blob());
    const content = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
    if (!held) keep(path, packed);
    return content;
  };
  if (!tables.has(name))
    tables.set(
      name,
      load().catch(() => void tables.delete(name)),
    );
  return tables.get(name);
}

async function read() {
  const { versions, files } = await changesSince({}, (path) => path === FILE);
  const kept = files.has(FILE) ? JSON.parse(new TextDecoder().decode(files.get(FILE))) : { answered: {}, waiting: [] };
  return { versions, kept };
}

export const hasWaiting = () =>
  read().then(
    ({ kept }) => kept.waiting.length > 0,
    () => false,
  );

async function puzzlesOf(date) {
  const { blank, days, days_a_file: daysAFile } = RELEASE.daily;
  const time = Date.parse(date);
  if (!time || new Date(time).toISOString().slice(0, 10) !== date) return null;
  const place = ((((time - Date.parse(blank.date)) / DAY_MS) % days) + days) % days;
  return (await table(`daily-${Math.floor(place / daysAFile)}`))?.[place % daysAFile];
}

async function daily(named, given) {
  const now = new Date();
  const date = named === "today" ? localDate(now) : named;
  const puzzles = await puzzlesOf(date);
  if (!puzzles) return null;
  const { versions, kept } = await read();
  // Python offers a day that was left unfinished.
  const dayBefore = kept.answered[new Date(Date.parse(date) - DAY_MS).toISOString().slice(0, 10)];
  if (!given && dayBefore?.length < puzzles.length && dayBefore.length > 0) return null;
  const before = kept.answered[date] ?? [];
  if (given && !(given.number <= before.length + 1 && puzzles[given.number - 1]?.replies[given.action])) return null;
  const actions = (kept.answered[date] = withAnswer(before, given));
  if (actions !== before) {
    kept.waiting.push({ date, ...given, at: now.toISOString() });
    const written = new Map([[FILE, new TextEncoder().encode(JSON.stringify(kept))]]);
    if (!(await commit(versions, written))) return daily(named, given);
  }
  const { blank, answered_elsewhere: note, result, marks } = RELEASE.daily;
  // The streak is Python's to give.
  return { reply: withResult({ ...blank, ...dayState(date, puzzles, actions, given, note), streak: null }, result, marks) };
}

/** Gives `{ reply }`, or null if the request has to wait for Python. */
export async function answerEarly(path, given) {
  const date = path.match(/^daily\/([^/]+)$/)?.[1];
  if (date) return daily(date, given);
  if (given !== undefined || !RELEASE.newcomer.includes(path)) return null;
  if (Object.keys((await read()).versions).length) return null;
  const replies = await table("newcomer");
  return replies && { reply: replies[path] };
}
