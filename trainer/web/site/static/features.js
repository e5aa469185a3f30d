// Whether this browser can run the engine.

// The smallest module with a SIMD instruction in it.
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11];

/** What to tell the player if it cannot. */
export function lackingFeature() {
  const lacks = !globalThis.WebAssembly
    ? "has WebAssembly switched off, as in a lockdown mode"
    : !WebAssembly.validate(new Uint8Array(SIMD)) && "has no WebAssembly SIMD";
  return lacks && `The engine cannot run here, because this browser ${lacks}. Update it, or try another browser.`;
}
