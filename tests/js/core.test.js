// The core as a Rust program would use it in WebAssembly, apart from the package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { inCheckout } from "./common.js";

test("with no SIMD a run takes the scalar path, and asking for threads does no harm", async () => {
  const [target, folder] = ["wasm32-unknown-unknown", inCheckout("target/js")];
  const build = ["build", "-q", "-p", "without-simd", "--target", target, "--target-dir", folder];
  execFileSync("cargo", build, { cwd: inCheckout("puluc-js") });
  const bytes = readFileSync(`${folder}/${target}/debug/without-simd.wasm`);
  const { main } = (await WebAssembly.instantiate(bytes)).instance.exports;
  assert.equal(/** @type {Function} */ (main)(), 0);
});
