// Every call of the package, with every sort of wrong argument.

import * as puluc from "puluc";

/** @type {unknown[]} */
const loop = [];
loop.push(loop);
const transferred = new Uint8Array(9);
structuredClone(transferred, { transfer: [transferred.buffer] });
/** TOML of 6,000 tables, each inside the last. */
const nested = `a = ${`{${"a.".repeat(77)}a = `.repeat(77)}1${"}".repeat(77)}`;

/** @returns {any[]} */
function oddValues() {
  const other = new puluc.BougeShodra();
  return [
    ...[undefined, null, true, NaN, Infinity, -1, 0, 0.5, 3, 256, 65536, 2 ** 32, 1e300],
    ...[-1n, 5n, 2n ** 64n, Symbol("odd"), () => 0],
    ...["", " ", "\0", "\ud800", "3", "road=5", "__proto__", "x".repeat(1e5), "[".repeat(1e4)],
    ...[[], [0], [1, 1], ["a", "b"], [[], []], [null, {}], loop, new Array(2 ** 32 - 1)],
    ...[transferred, transferred.buffer, nested],
    ...[{}, { length: 1e9 }, Object.create(null), new Map([["road", 5]]), new Date(0)],
    ...[
      new Uint8Array(0),
      new Uint8Array(99),
      new ArrayBuffer(9),
      new DataView(new ArrayBuffer(9)),
    ],
    ...[other, other.initialState(), other.start(), other.start().record()],
  ];
}

/** @returns {((odd: any) => unknown)[]} */
function calls() {
  const game = new puluc.Puluc({ road: 5, counters: 1 });
  const { state } = game.start({ seed: 7 });
  const [record, solution] = [game.start({ seed: 7 }).record(), puluc.solve(game)];
  /**
   * The call with odd settings, and with each of these settings odd.
   * @param {string} names
   * @param {(settings: any) => unknown} call
   */
  const settings = (names, call) => [
    call,
    ...names.split(" ").map((name) => (/** @type {unknown} */ odd) => call({ [name]: odd })),
  ];
  /**
   * These methods, each with an odd first argument.
   * @param {() => any} owner
   * @param {string} names
   */
  const methods = (owner, names) =>
    names.split(" ").map((name) => (/** @type {unknown} */ odd) => owner()[name](odd));
  const games = [game, new puluc.TeamPuluc(), new puluc.BougeShodra()];
  const parts = "side player turn pending throwsLeft winner round hands piles bulls stones hand";
  const functions = "cornWeights estimate loadRecord loadRules loadSolution solve stateToText";
  return [
    ...games.flatMap((it) => [
      ...settings(Object.keys(it.toJSON()).join(" "), (options) => it.replace(options)),
      ...settings(parts, (setup) => it.position(setup)),
      ...methods(() => it, "parse equals"),
      ...methods(() => it.initialState(), "after events describe actionName equals"),
    ]),
    ...settings("game preset", (options) => new puluc.Puluc(options)),
    ...settings("game preset", (options) => puluc.Game.from(options)),
    ...settings("space side own captives homeward player counters joined", (pile) =>
      game.position({
        piles: [{ space: 1, side: 0, ...(pile?.constructor === Object && pile) }, pile],
      }),
    ),
    ...settings("seed index manual state agentSeed sede", (it) => game.start(it)),
    ...methods(() => game.start({ manual: true }), "play throw choose"),
    ...methods(() => game.start({ seed: 7 }), "play throw choose"),
    ...settings("last names words", (it) => state.toSvg(it)),
    ...settings("origin destination", (last) => state.toSvg({ last })),
    ...settings("title nothing", (words) => state.toSvg({ words })),
    ...settings("seed index start blackFaces notes", (it) => new puluc.GameRecord(game, [3], it)),
    ...settings("agentSeed", (it) => record.resume(it)),
    ...settings("Place", (notes) => record.withNotes(notes)),
    ...settings("step seconds names", (it) => puluc.recordToSvg(record, it)),
    ...settings("seed seconds", (it) => puluc.search("greedy", state, it)),
    ...settings("seed agents firstIndex maxLength start onProgress", (it) =>
      puluc.simulate(game, it?.constructor === Object ? { games: 2, ...it } : (it ?? null)),
    ),
    ...settings("tolerance maxMemory onProgress", (it) => puluc.solve(game, it)),
    ...methods(() => puluc, `${functions} recordToJson recordToSvg recordToText rulesToToml`),
    ...settings("bits", (it) => solution.toBytes(it)),
    ...methods(() => solution, "value actionValues bestAction noisy"),
    (odd) => solution.value(state, odd),
    (odd) => new puluc.GameRecord(odd, []),
    (odd) => new puluc.GameRecord(game, odd),
    (odd) => new puluc.GameRecord(game, [odd]),
    (odd) => puluc.search(odd, state),
    (odd) => puluc.search("greedy", odd),
    (odd) => puluc.simulate(odd, { games: 1, maxLength: 9 }),
    (odd) => puluc.simulate(game, { games: 1, agents: [odd, odd] }),
    (odd) => puluc.simulate(game, { games: odd === 2 ** 32 ? 1 : (odd ?? null) }),
  ];
}

/** Everything that the calls throw, each with the call's source. */
export function* thrown() {
  const values = oddValues();
  for (const call of calls()) {
    for (const [at, odd] of values.entries()) {
      try {
        call(odd);
      } catch (error) {
        yield { error, where: `${call}, with odd value ${at}` };
      }
    }
  }
}
