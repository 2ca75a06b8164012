// The page's language. Events and errors are worded from their kinds, and never from their English.

import { type ErrorDetails, type EventKind, type GameEvent, PulucError } from "puluc/play";

import { english } from "./english.js";
import { recall, remember } from "./keep.js";
import { spanish } from "./spanish.js";

export type Words = typeof english;
export type EventWords = { [K in EventKind]?: (event: GameEvent<K>) => string };
export type ErrorWords = { [K in keyof ErrorDetails]?: (details: ErrorDetails[K]) => string };
/** For each option, its label and the labels of its values. */
export type OptionWords = Record<string, [string, Record<string, string>?] | undefined>;

/** The Q'eqchi' that Collins wrote down, in his spelling. The page has no other. */
export const COLLINS = {
  corn: "bool",
  black: "ru bool",
  blank: "rit bool",
  space: "chet",
  caught: "xin chop",
  eaten: "ix guak",
  freed: "tex yolói bi chik",
};

const preferred = recall("language") ?? navigator.languages.find((it) => /^e[ns]\b/.test(it));
export let words: Words = preferred?.startsWith("es") ? spanish : english;

export function switchLanguage(): void {
  words = words === english ? spanish : english;
  remember("language", words.language);
}

export function sayEvent(event: GameEvent): string {
  const say = words.events[event.kind] as ((event: GameEvent) => string) | undefined;
  return say?.(event) ?? event.text;
}

export function sayError(error: unknown): string {
  if (!(error instanceof PulucError)) {
    console.error(error);
    return words.otherError;
  }
  const say = words.errors[error.kind] as ((details: unknown) => string) | undefined;
  return say?.(error.details) ?? words.otherError;
}
