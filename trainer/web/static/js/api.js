// Talking to Python: on the server, or on the site in this browser. A failure is thrown as an Error whose message is
// fit to show. It `isRefusal` if Python understood the request and turned it down.

const UNREACHABLE = "The server does not answer. Check that 'euchre serve' is still running, then try again.";

export const isAbort = (error) => error.name === "AbortError";

const SLOW_MS = 2000;

let local = null;

/** The server may be compiling for another of the euchres, which the page then says. */
function watched(reply) {
  const timer = setInterval(() => dispatchEvent(new Event("slowreply")), SLOW_MS);
  return reply.finally(() => clearInterval(timer));
}

/** Has `answer(path, body, signal, onReport)` take the server's place. */
export const answerLocally = (answer) => (local = answer);
/** Whether this is the site, whose address anyone can open. */
export const isSite = () => local !== null;

function lost(error) {
  throw isAbort(error) ? error : new Error(UNREACHABLE);
}

async function send(path, body, signal) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const options = { signal, method: body === undefined ? "GET" : "POST", body: isJson ? JSON.stringify(body) : body };
  if (isJson) options.headers = { "Content-Type": "application/json" };
  const response = await fetch(`/api/${path}`, options).catch(lost);
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: `The server failed (${response.status}).` }));
  throw Object.assign(new Error(refusal.error), { isRefusal: response.status === 400 });
}

/** GET, or POST when there is a body. */
export async function call(path, body, signal) {
  if (local) return local(path, body, signal);
  const reply = await (await (path === "status" ? send(path) : watched(send(path, body, signal)))).json().catch(lost);
  signal?.throwIfAborted();
  return reply;
}

/** A GET whose reply is not JSON. */
export const callForText = async (path, signal) =>
  local ? local(path, undefined, signal) : (await send(path, undefined, signal)).text().catch(lost);

/** A long job: `onReport` gets each report on the way, and the last is returned. Aborting `signal` cancels the work. */
export async function follow(path, body, signal, onReport) {
  if (local) return local(path, body, signal, onReport);
  const reader = (await send(path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const { value, done } = await watched(reader.read()).catch((error) =>
      isAbort(error) ? Promise.reject(error) : { done: true },
    );
    signal.throwIfAborted();
    if (done) throw new Error(UNREACHABLE);
    const lines = (unread + value).split("\n");
    unread = lines.pop();
    for (const report of lines.map((line) => JSON.parse(line))) {
      if (report.error) throw Object.assign(new Error(report.error), { isRefusal: report.is_refusal });
      if (report.done) return report;
      onReport(report);
    }
  }
}

/** Returns a function that gives a new signal and aborts the one before. `parent` aborts them all. */
export function latestOnly(parent) {
  let current = new AbortController();
  parent.addEventListener("abort", () => current.abort());
  return () => {
    current.abort();
    current = new AbortController();
    if (parent.aborted) current.abort();
    return current.signal;
  };
}
