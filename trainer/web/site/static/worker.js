// A worker: Pyodide, with trainer/web/site/worker.py to answer the page.

import "./no_wasm_gc.js";
import { compiled } from "./modules.js";
import createPyodideModule from "../runtime/pyodide.asm.js";
import { loadPyodide } from "../runtime/pyodide.js";
import { HOME, install, putFiles, takeWritten, unpacked } from "./worker_files.js";

const LOOK_EVERY_MS = 30; // to see whether a job has been cancelled
let [python, desk] = [null, null];

function crash(error) {
  console.error(error);
  postMessage({ crash: String(error) });
}

function isLeased(lease) {
  const request = new XMLHttpRequest();
  request.open("GET", lease, false);
  try {
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function plain(proxy) {
  const value = proxy.toJs({ dict_converter: Object.fromEntries });
  proxy.destroy();
  return value;
}

const operations = {
  async start({ lock, module, others, standard, program }) {
    for (const [key, other] of others) compiled.set(key, other);
    // Pyodide would fetch and compile for itself, once in each worker.
    const fetchItself = fetch;
    self.fetch = async (url) => new Response(String(url).endsWith("python_stdlib.zip") ? standard : null);
    // If this fails, as when memory is short, Pyodide logs a warning and never returns.
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(module, imports).then(
        (instance) => ({ instance, module }),
        (error) => new Promise(() => crash(error)),
      );
    const indexURL = new URL("../runtime/", import.meta.url).href;
    python = await loadPyodide({ indexURL, lockFileContents: lock, createPyodideModule });
    self.fetch = fetchItself;
    install(python, await unpacked(program));
    python.FS.mkdirTree(HOME);
    desk = python.pyimport("trainer.web.site.worker").Worker(HOME);
  },

  async startEngine({ engine }) {
    install(python, await unpacked(engine));
    desk.start_engine();
    return compiled;
  },

  async startVariants({ variants }) {
    install(python, await unpacked(variants));
    desk.start_variants();
  },

  answer({ number, method, path, body, results, isAfresh, files, lease }) {
    let looked = performance.now();
    const report = (line) => {
      postMessage({ report: line });
      if (performance.now() - looked < LOOK_EVERY_MS) return true;
      looked = performance.now();
      return isLeased(lease);
    };
    putFiles(python.FS, files);
    const [content, given] = [python.toPy(body), python.toPy(results)];
    const outcome = plain(desk.answer(number, method, path, content, given, isAfresh, report));
    for (const proxy of [content, given]) proxy.destroy();
    return { ...outcome, written: takeWritten(python.FS) };
  },

  piece({ piece }) {
    const given = python.toPy(piece);
    const result = plain(desk.piece(given));
    given.destroy();
    return result;
  },
};

onmessage = async ({ data }) => {
  if (data.forget) return desk.forget(data.forget);
  try {
    postMessage({ result: await operations[data.op](data) });
  } catch (error) {
    crash(error);
  }
};
onunhandledrejection = ({ reason }) => desk || crash(reason);
postMessage("loaded");
