import * as args from "./args.js";
import { core } from "./engine.js";
import { snakeCase } from "./names.js";
import type { PictureWord } from "./specs.js";

/** The words of a picture. An empty name or word is left out. */
export interface PictureSettings {
  /** The names of side 0 and side 1. */
  names: readonly [string, string];
  /** Words in place of some of `pictureWords()`, or `false` for none. */
  words: args.Settings<Record<PictureWord, string>> | false;
}

/** @internal */
export interface Wording {
  names: string[] | undefined;
  words: string[][] | undefined;
}

/** @internal */
export function wording({ names, words = {} }: args.Settings<PictureSettings>): Wording {
  const word = ([key, text]: [string, unknown]): string[] => [snakeCase(key), args.text(key, text)];
  return {
    names: names === undefined ? names : args.pair("names", names, (it) => args.text("a name", it)),
    words: words === false ? undefined : args.entries("words", words).map(word),
  };
}

/** The English of each word of a picture. Names in braces are filled in. */
export function pictureWords(): Readonly<Record<PictureWord, string>> {
  return core().pictureWords() as Record<PictureWord, string>;
}
