import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const WEB = path.join(ROOT, "web");
/** Where CMake leaves the two WebAssembly modules and their loaders. */
export const WASM_BUILD = path.join(ROOT, "build/wasm/wasm");
export const SITE = path.join(ROOT, "build/web");
