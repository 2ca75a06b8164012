// What both entry points export.

export { type Agent, type AgentName, type Found, type TableAgent, search } from "./agents.js";
export type { Action, Seed, Side } from "./args.js";
export type { ModuleSource } from "./engine.js";
export { type ErrorDetails, type ErrorKind, PulucError, type Value } from "./errors.js";
export type { EventKind, GameEvent, Move, Place, Round } from "./events.js";
export type { GameName, Pile, Setup } from "./facts.js";
export { BougeShodra, Game, Puluc, TeamPuluc, cornWeights } from "./game.js";
export type { OptionSpec, StartSettings } from "./game.js";
export type { Match } from "./match.js";
export { type PictureSettings, pictureWords } from "./pictures.js";
export { GameRecord, type RecordSettings } from "./record.js";
export type { GameOptions, GivenOptions, PictureWord } from "./specs.js";
export type { State } from "./state.js";
