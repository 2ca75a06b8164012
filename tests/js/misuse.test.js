// No argument traps the module, or gets any error but a PulucError.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as puluc from "puluc";

import { inCheckout, sample } from "./common.js";
import { thrown } from "./misuse.js";

await puluc.init();
const page = readFileSync(inCheckout("docs/errors.md"), "utf8");

/**
 * @param {unknown} error
 * @param {string} where
 */
function assertListed(error, where) {
  assert.ok(error instanceof puluc.PulucError, `${where}: ${error}`);
  assert.ok(page.includes(`| \`${error.kind}\` |`) && error.message.length < 1000, where);
}

test("wrong arguments get the errors that the docs list", () => {
  const all = [...thrown()];
  for (const { error, where } of all) assertListed(error, where);
  assert.ok(all.length > 5000);
  assert.equal(puluc.simulate(new puluc.Puluc(), { games: 1000, seed: 7 }).wins[0], 483);
});

test("so do files that are cut or changed", () => {
  const loaders = {
    "v1/rules.toml": puluc.loadRules,
    "v2/record.json": puluc.loadRecord,
    "v2/transcript.txt": puluc.loadRecord,
    "v2/solution.table": puluc.loadSolution,
  };
  for (const [name, load] of Object.entries(loaders)) {
    const bytes = new Uint8Array(sample(name));
    let refused = 0;
    for (let at = 0; at < Math.min(bytes.length, 400); at++) {
      for (const changed of [bytes.subarray(0, at), bytes.with(at, 0xff), bytes.with(at, 0x39)]) {
        try {
          load(changed);
        } catch (error) {
          assertListed(error, `${name} at ${at}`);
          refused++;
        }
      }
    }
    assert.ok(refused > 100, name);
  }
});
