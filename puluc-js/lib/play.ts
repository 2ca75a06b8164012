// The small entry point, which plays, hints and draws.

import { type ModuleSource, load } from "./engine.js";
import * as glue from "./wasm/play.js";

export * from "./common.js";

/** Loads the WebAssembly. Await it before anything else. Calling it again does nothing. */
export function init(source?: ModuleSource): Promise<void> {
  return load("play", glue, source ?? new URL("./wasm/play_bg.wasm", import.meta.url));
}
