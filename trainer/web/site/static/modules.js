// As it starts, Pyodide compiles some hundreds of WebAssembly modules, of a few dozen kinds, and waits for each. In WebKit
// each queues behind the optimising of Python itself, which adds up to a long stall. So each kind is compiled once, and
// the page hands the first worker's modules on to the others.

export const compiled = new Map();

const hashOf = (bytes) => bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261); // FNV-1a

WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes, ...rest]) {
    if (!bytes.reduce) return new Module(bytes, ...rest);
    const key = `${bytes.length} ${hashOf(bytes)}`;
    if (!compiled.has(key)) compiled.set(key, new Module(bytes, ...rest));
    return compiled.get(key);
  },
});
