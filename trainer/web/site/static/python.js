// One worker, as the page sees it. It holds a copy of the player's files, which is kept in step with the store.

import { NOT_LOADED, download } from "./downloads.js";
import { changesSince, commit } from "./store.js";

const STOPPED = "The engine stopped. The browser may be short of memory: close other tabs, and try again.";
const UNSAVED = "unsaved"; // a version that the store never has, so the file will be put back

export class Python {
  isStarted = false;
  hasEngine = false;
  isBusy = false;
  failure = null;
  #worker = null;
  #asked = null;
  #versions = {};
  #onFailure;

  constructor(onFailure) {
    this.#onFailure = onFailure;
  }

  fail = (error) => {
    if (this.failure) return;
    this.failure = error;
    this.#worker?.terminate();
    this.#asked?.reject(error);
    this.#onFailure(error);
  };

  async start(withEngine) {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.fail(new Error(this.isStarted ? STOPPED : NOT_LOADED));
    this.#worker.onmessage = ({ data }) => {
      if (data.report) this.#asked.onReport?.(JSON.parse(data.report));
      else if (data.crash) this.fail(new Error(STOPPED, { cause: data.crash }));
      else this.#asked.resolve(data.result);
    };
    const [python, standard, program] = await Promise.all(["python", "standard", "program"].map(download));
    await this.ask({ op: "start", python, standard, program });
    if (withEngine) await this.startEngine();
    this.isStarted = true;
  }

  async startEngine() {
    await this.ask({ op: "startEngine", engine: await download("engine") });
    this.hasEngine = true;
  }

  /** One thing at a time. */
  ask(message, onReport) {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.#asked = { resolve, reject, onReport };
      this.#worker.postMessage(message);
    });
  }

  forget(number) {
    this.#worker.postMessage({ forget: number });
  }

  /** Resolves once what the call wrote is stored. If that was changed meanwhile, nothing is, and it `isStale`. */
  async answer(request, signal, onReport) {
    const { versions, files } = await changesSince(this.#versions);
    // A busy worker hears no message, but can see that this address has gone.
    const lease = URL.createObjectURL(new Blob(["go on"]));
    const cancel = () => URL.revokeObjectURL(lease);
    signal?.addEventListener("abort", cancel);
    if (signal?.aborted) cancel();
    const { written, ...outcome } = await this.ask({ op: "answer", ...request, files, lease }, onReport).finally(() => {
      signal?.removeEventListener("abort", cancel);
      cancel();
    });
    this.#versions = { ...versions, ...Object.fromEntries([...written.keys()].map((path) => [path, UNSAVED])) };
    if (!written.size) return outcome;
    const stored = await commit(versions, written);
    if (!stored) return { isStale: true };
    this.#versions = stored;
    return outcome;
  }
}
