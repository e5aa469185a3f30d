// One worker, as the page sees it. It holds a copy of the player's files, which is kept in step with the store.

import { loadedWorker } from "./connection.js";
import { download } from "./downloads.js";
import { STOPPED, tell } from "./notices.js";
import { RELEASE } from "./release.js";
import { changesSince, commit } from "./store.js";

const SLOW = "The engine is slow to start. If nothing comes, close other tabs and reload the page.";
const SLOW_MS = 20_000;
const UNSAVED = "unsaved"; // a version that the store never has, so the file will be put back

let compiled = null;
let others = new Map(); // see modules.js

/** Once for all the workers, which then share the code's memory. */
async function compile() {
  const response = new Response(await download("python"), { headers: { "Content-Type": "application/wasm" } });
  return (compiled ??= WebAssembly.compileStreaming(response).catch((cause) => {
    compiled = null;
    throw new Error(STOPPED, { cause });
  }));
}

export class Python {
  isStarted = false;
  hasEngine = false;
  hasVariants = false;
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
    const load = async () => {
      this.#worker = await loadedWorker("worker.js", "module");
      if (this.failure) this.#worker.terminate();
    };
    const [module, standard, program] = await Promise.all([
      compile(),
      download("standard"),
      download("program"),
      load(),
    ]);
    this.#worker.onerror = () => this.fail(new Error(STOPPED));
    this.#worker.onmessage = ({ data }) => {
      if (data.report) this.#asked.onReport?.(JSON.parse(data.report));
      else if (data.crash) this.fail(new Error(STOPPED, { cause: data.crash }));
      else this.#asked.resolve(data.result);
    };
    const timer = setTimeout(() => withEngine || tell("engine", SLOW), SLOW_MS);
    await this.ask({ op: "start", module, others, standard, program, lock: RELEASE.lock }).finally(() =>
      clearTimeout(timer),
    );
    if (withEngine) await this.startEngine();
    this.isStarted = true;
  }

  async startEngine() {
    others = await this.ask({ op: "startEngine", engine: await download("engine") });
    this.hasEngine = true;
  }

  async startVariants() {
    await this.ask({ op: "startVariants", variants: await download("variants") });
    this.hasVariants = true;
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
