// The sizes and speeds of the npm package. Run it with Node, after puluc-js/build.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { BougeShodra, Puluc, TeamPuluc, init, search, simulate, solve } from "puluc";

const ROUNDS = 7;
/** @param {string} path */
const inCheckout = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
/** @param {number} number */
const rounded = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });

/**
 * The gzipped kilobytes of an entry point's WebAssembly, and of its scripts as one file.
 * @param {string} entry
 */
function sizes(entry) {
  const files = new Set([import.meta.resolve(entry)]);
  for (const file of files) {
    if (!file.endsWith(".js")) continue;
    const paths = readFileSync(new URL(file), "utf8").matchAll(/["'](\.[\w./]+\.(?:js|wasm))["']/g);
    // The loader of a module also names a script that it does not import.
    for (const [, path] of paths)
      if (!path.endsWith("_bg.js")) files.add(String(new URL(path, file)));
  }
  return [".wasm", ".js"].map((ending) => {
    const contents = [...files]
      .filter((it) => it.endsWith(ending))
      .map((it) => readFileSync(new URL(it)));
    return gzipSync(Buffer.concat(contents), { level: 9 }).length / 1000;
  });
}

/**
 * How much `work` does in a second of this process's time.
 * @param {() => number} work
 */
function rate(work) {
  const before = process.cpuUsage();
  const done = work();
  const { user, system } = process.cpuUsage(before);
  return (1e6 * done) / (user + system);
}

for (const entry of ["puluc/play", "puluc"]) {
  const [wasm, scripts] = sizes(entry);
  const parts = `${wasm.toFixed(1)} of WebAssembly and ${scripts.toFixed(1)} of JavaScript`;
  console.log(`${entry}: ${(wasm + scripts).toFixed(1)} kB gzipped, ${parts}`);
}

await init();
const program = inCheckout("target/js/baseline");
execFileSync("rustc", [
  "-O",
  "--edition=2021",
  "-o",
  program,
  inCheckout("benches/plain_playout.rs"),
]);
/** The baseline's games in a second of its process's time. */
function baseline() {
  const timed = 'TIMEFORMAT=%U; { time "$0" 1000000 >/dev/null; } 2>&1';
  return 1e6 / Number(execFileSync("bash", ["-c", timed, program]));
}
const sapper = new Puluc();
const random = () => simulate(sapper, { games: 1e6, seed: 7 }).games;
// The first run also pays for optimising the module.
console.log(`random sapper, the first run: ${rounded(rate(random) / baseline())}× the baseline`);
const pairs = Array.from({ length: ROUNDS }, () => [rate(random), baseline()]);
const ratios = pairs.map(([ours, theirs]) => ours / theirs);
const [ours, theirs] = [0, 1].map((at) => rounded(median(pairs.map((pair) => pair[at]))));
const spread = `${rounded(Math.min(...ratios))} to ${rounded(Math.max(...ratios))}`;
console.log(
  `random sapper: ${rounded(median(ratios))}× the baseline (${spread}), ${ours} against ${theirs} games a second`,
);

const [opening, board] = [
  sapper.start({ seed: 7 }).state.after("enter").after(3),
  new BougeShodra(),
];
/** @type {Record<string, () => number>} */
const work = {
  "games of greedy sapper": () =>
    simulate(sapper, { games: 3e5, agents: ["greedy", "greedy"] }).games,
  "games of random team play": () => simulate(new TeamPuluc(), { games: 1e5 }).games,
  "games of random Bouge Shodra": () => simulate(board, { games: 1e4 }).games,
  "searches by expectimax:10000 in sapper": () => (search("expectimax:10000", opening), 1),
  "searches by mcts:1000 in sapper": () => (search("mcts:1000", opening), 1),
  "searches by alphabeta:100000 in Bouge Shodra": () => (
    search("alphabeta:100000", board.initialState()),
    1
  ),
  "calls of state.after": () => Array.from({ length: 1e4 }, () => opening.after(0)).length,
  "positions solved, in sapper with 4 counters": () =>
    solve(sapper.replace({ counters: 4 })).numStates,
};
for (const [name, job] of Object.entries(work)) {
  job();
  console.log(
    `${name}: ${rounded(median(Array.from({ length: ROUNDS }, () => rate(job))))} a second`,
  );
}
