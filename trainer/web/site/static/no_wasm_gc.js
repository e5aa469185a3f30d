// WebAssembly's garbage collection crashes Safari 18.3, so Pyodide does without it on iOS. But it knows an iPad, which
// calls itself a Mac, only by a touch screen that no worker can see. Here every WebKit passes for an iPad.
// This has to run before Pyodide's scripts do.

const agent = navigator.userAgent;
const isWebKit = "sourceURL" in new Error() || (agent.includes("AppleWebKit") && !agent.includes("Chrome/"));
if (isWebKit) Object.defineProperty(navigator, "userAgent", { value: `${agent} iPad` });
