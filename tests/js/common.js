// What several test files share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { PulucError } from "puluc/play";

/** @param {string} path */
export const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** @param {string} name */
export const sample = (name) => readFileSync(inCheckout(`tests/samples/${name}`));

/** @param {string} name */
export const golden = (name) => readFileSync(inCheckout(`tests/golden/${name}`), "utf8");

/**
 * @type {{ name: string, rules: object, seed: string, index: string, max_length: number,
 *   agents: [import("puluc").AgentName, import("puluc").AgentName] }[]}
 */
export const goldenGames = JSON.parse(golden("games.json"));

/**
 * For `assert.throws`: a PulucError of this kind, with these details among others.
 * @param {import("puluc").ErrorKind} kind
 * @param {object} details
 */
export function refusal(kind, details = {}) {
  return (/** @type {unknown} */ error) => {
    assert.ok(error instanceof PulucError, /** @type {Error} */ (error));
    assert.equal(error.kind, kind, error.message);
    assert.deepEqual({ ...error.details, ...details }, error.details);
    return true;
  };
}

/**
 * Plays a match to its end, or until it has had `most` choices.
 * @param {import("puluc").Match} match
 * @param {readonly [import("puluc").Agent, import("puluc").Agent]} agents
 */
export function playOut(match, agents = ["random", "random"], most = Infinity) {
  while (match.state.side !== null && match.played < most) {
    match.play(match.choose(agents[match.state.side]));
  }
  return match;
}
