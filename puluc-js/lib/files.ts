// Rules, records and states as text: the same files as Python reads and writes, and pictures.

import * as args from "./args.js";
import { full } from "./engine.js";
import { type Game, gameOf } from "./game.js";
import { PARTS, positionOf, rulesOf } from "./keys.js";
import { type PictureSettings, wording } from "./pictures.js";
import { GameRecord, type Parts, type Replayed } from "./record.js";
import type { State } from "./state.js";

/** A file's text, or its bytes in any usual encoding. */
export type Contents = string | Uint8Array | ArrayBuffer;

function bytesOf(contents: unknown): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  return args.bytes("contents that are not a string", contents);
}

function partsOf(record: unknown): Parts {
  return args.inner<Parts>("record", record, PARTS, "a GameRecord");
}

/** Reads a rules file, in TOML or JSON. */
export function loadRules(contents: Contents): Game {
  return gameOf(full().loadRules(bytesOf(contents)));
}

export function rulesToToml(game: Game): string {
  return full().rulesToToml(rulesOf(game));
}

export function rulesToJson(game: Game): string {
  return full().rulesToJson(rulesOf(game));
}

/** Reads a record file or a transcript, and checks every action. */
export function loadRecord(contents: Contents): GameRecord {
  const parts = full().loadRecord(bytesOf(contents)) as Replayed;
  return new GameRecord(gameOf(parts.rules), PARTS, parts);
}

/** The text of a record file. */
export function recordToJson(record: GameRecord): string {
  return full().recordToJson(partsOf(record));
}

/** A transcript, with a line for each turn. */
export function recordToText(record: GameRecord): string {
  return full().recordToText(partsOf(record));
}

/** The game as an animated SVG, with `seconds` for each action, or its board after `step` actions. */
export function recordToSvg(
  record: GameRecord,
  settings: args.Settings<PictureSettings & { step: number; seconds: number }> = {},
): string {
  const parts = partsOf(record);
  const { step, seconds } = args.settings(settings, ["step", "seconds", "names", "words"]);
  if (step !== undefined) args.within("step", args.whole("step", step), 0, parts.actions.length);
  if (seconds !== undefined) args.real("seconds", seconds);
  return full().recordSvg(parts, wording(settings), step, seconds);
}

/** A picture in plain text, for a terminal. */
export function stateToText(state: State): string {
  return full().stateToText(...positionOf("state", state));
}
