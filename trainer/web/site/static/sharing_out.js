// A job that is made of pieces, such as a review's decisions, has them done by every worker that is free.

import { Rank, doPiece, useEveryCore } from "./pool.js";

const REPORT_MS = 1000; // between runs of the job, which takes the results so far and reports its progress

/** `outcome` is that of the job's first run, and `resume(results)` gives the next. Returns the last. */
export async function shareOut(outcome, resume, signal) {
  const abandon = new AbortController();
  const needs = { rank: Rank.PIECE, needsEngine: true, signal: abandon.signal };
  signal?.addEventListener("abort", () => abandon.abort(), { signal: abandon.signal });
  if (signal?.aborted) abandon.abort();
  let batch = null;
  try {
    while (outcome.pieces) {
      if (outcome.pieces.length) {
        useEveryCore();
        const own = [];
        const start = (piece, place) => doPiece(needs, piece).then((result) => own.push([place, result]));
        batch = { results: own, done: Promise.all(outcome.pieces.map(start)) };
      }
      await Promise.race([batch.done, new Promise((resolve) => setTimeout(resolve, REPORT_MS))]);
      outcome = await resume(batch.results.splice(0));
    }
    return outcome;
  } finally {
    abandon.abort();
  }
}
