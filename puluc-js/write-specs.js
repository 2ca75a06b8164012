// Prints the types of options, agents, picture words and errors, so that they follow the core.

import { readFileSync, readdirSync } from "node:fs";

import { camelCase } from "./dist/names.js";
import * as puluc from "./dist/index.js";
import { agentNames } from "./dist/wasm/full.js";

/** @param {readonly string[]} words */
const literals = (words) => words.map((word) => JSON.stringify(word));

/**
 * What an option takes, or with `isGiven` false what it reads back as.
 * @param {puluc.OptionSpec} spec
 * @param {boolean} isGiven
 */
function optionType({ kind, choices, count, default: usual }, isGiven) {
  const numbers = {
    word: [],
    number: ["number"],
    list: [`readonly [${Array(count).fill("number").join(", ")}]`],
    set: isGiven ? ["number", "readonly number[]"] : ["readonly number[]"],
  }[kind];
  // A word that stands for one number reads back as the number, and "none" as null.
  const kept = kind === "number" ? [] : choices.filter((it) => usual !== null || it !== "none");
  const words = literals(isGiven ? choices : kept);
  return [...words, ...numbers, ...(usual === null ? ["null"] : [])].join(" | ");
}

/**
 * @param {puluc.Game} game
 * @param {boolean} isGiven
 */
function optionFields(game, isGiven) {
  const [specs, presets] = [game.optionSpecs(), literals(game.presets())];
  const mark = isGiven ? "?" : "";
  const unset = isGiven ? " | undefined" : "";
  const fields = specs.map(
    (spec) =>
      `/** Sets ${spec.help}. It is ${spec.allowed}. */\n` +
      `readonly ${spec.name}${mark}: ${optionType(spec, isGiven)}${unset};`,
  );
  if (isGiven && presets.length > 0 && specs.every((spec) => spec.name !== "preset")) {
    fields.unshift(`readonly preset?: ${presets.join(" | ")}${unset};`);
  }
  return `"${game.name}": {\n${fields.join("\n")}\n};`;
}

/**
 * A detail's type, from that of its field in Rust.
 * @param {string} rust
 * @returns {string}
 */
function detailType(rust) {
  const [, outer, inner = ""] = /^(Option|Vec)<(.*)>$/.exec(rust) ?? [];
  if (outer)
    return outer === "Vec" ? `readonly ${detailType(inner)}[]` : `${detailType(inner)} | null`;
  if (/^[uif](\d+|size)$|^Action$/.test(rust)) return "number";
  if (/^(String|Word|&'static str)$/.test(rust)) return "string";
  if (/^(FormatError|IllegalAction)$/.test(rust)) return "keyof Reasons";
  if (rust === "bool") return "boolean";
  throw new Error(`no TypeScript type is known for the detail type ${rust}`);
}

/** Each line of the core's `reasons!`, which only its source has the types of. */
function reasons() {
  const folder = new URL("../puluc-core/src/error/", import.meta.url);
  const source = readdirSync(folder).map((name) => readFileSync(new URL(name, folder), "utf8"));
  const lines = source.join("").matchAll(/^ +"([a-z-]+)": [A-Z]\w*(?: \{(.*?)\})?\s+=>/gm);
  const byKind = new Map([...lines].map(([, kind = "", fields = ""]) => [kind, fields]));
  return [...byKind].map(([kind, fields]) => {
    const typed = [...fields.matchAll(/(\w+): ([^,]+)/g)].map(
      ([, name = "", type = ""]) => `readonly ${camelCase(name)}: ${detailType(type.trim())}`,
    );
    return `"${kind}": ${typed.length > 0 ? `{ ${typed.join("; ")} }` : "unknown"};`;
  });
}

await puluc.init();
const games = [new puluc.Puluc(), new puluc.TeamPuluc(), new puluc.BougeShodra()];
console.log(`// Written by write-specs.js.

/** The options that each game takes. */
export interface GivenOptions {
${games.map((game) => optionFields(game, true)).join("\n")}
}

/** The options that each game has. */
export interface GameOptions {
${games.map((game) => optionFields(game, false)).join("\n")}
}

export type AgentWord = ${literals(agentNames()).join(" | ")};

export type PictureWord = ${literals(Object.keys(puluc.pictureWords())).join(" | ")};

/** The details of most kinds of error. */
export interface Reasons {
${reasons().join("\n")}
}`);
