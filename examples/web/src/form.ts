// The form for a new game. Its rules are built from the option specs, so a new option needs no code.

import { type Game, type OptionSpec, PulucError, type Side, type Value } from "puluc/play";

import { type Child, find, html, range } from "./dom.js";
import { LEVELS, type Level, NAMES, type Name, type Seating, gameFrom } from "./sitting.js";
import { sayError, words } from "./words.js";

/** The choice of numbers in place of one of an option's words. */
const NUMBERS = "numbers";

const dialog = find<HTMLDialogElement>("dialog");
const form = find<HTMLFormElement>("form");

const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);
const valuesOf = (name: string): string[] => new FormData(form).getAll(name) as string[];

export const optionLabel = (spec: OptionSpec): string =>
  words.options[spec.name]?.[0] ?? capitalised(spec.help);

const valueIn = (game: Game<Name>, { name }: OptionSpec): Value =>
  (game.options as Record<string, Value>)[name];

const wordLabel = ({ name }: OptionSpec, word: string): string =>
  words.options[name]?.[1]?.[word] ?? word;

/** The option's word for a value, if it has one: "fair" for 1, 4, 6, 4, 1. */
function wordFor(game: Name, spec: OptionSpec, value: Value): string | undefined {
  const meaning = (word: string): Value => valueIn(gameFrom({ game, [spec.name]: word }), spec);
  return spec.choices.find((word) => String(meaning(word)) === String(value));
}

export function valueLabel(
  game: Game<Name>,
  spec: OptionSpec,
  value = valueIn(game, spec),
): string {
  const [word, numbers] = [wordFor(game.name, spec, value), [value].flat().join(", ")];
  if (word && spec.kind === "number") return `${numbers} (${capitalised(word)})`;
  return wordLabel(spec, word ?? numbers);
}

function menu(name: string, label: string, choices: string[][], chosen: string): HTMLLabelElement {
  const options = choices.map(([value, text]) =>
    html("option", { value, selected: value === chosen }, text),
  );
  return html("label", {}, html("span", {}, label), html("select", { name }, ...options));
}

function optionField(game: Game<Name>, spec: OptionSpec): Child {
  const { name, kind, minimum, maximum, step, count } = spec;
  const value = valueIn(game, spec);
  const named = spec.choices.map((word) => [word, wordLabel(spec, word)]);
  if (kind === "word") return menu(name, optionLabel(spec), named, String(value));
  if (kind === "number") {
    const numbers = range(minimum ?? 0, maximum ?? 0, step).map((it) => [
      `${it}`,
      valueLabel(game, spec, it),
    ]);
    return menu(name, optionLabel(spec), numbers, String(value));
  }

  const given = Array.isArray(value) ? (value as number[]) : undefined;
  const input = (label: string, value: string | number, inputmode: string): Child =>
    html(
      "label",
      {},
      html("span", {}, label),
      html("input", { name: `${name}[]`, value, inputmode }),
    );
  const usual = given ?? game.throws;
  const inputs =
    kind === "list"
      ? range(0, (count ?? 0) - 1).map((at) => input(words.black(at), usual?.[at] ?? "", "numeric"))
      : [input(words.form.spaces, given?.join(", ") ?? "", "text")];
  const chosen = wordFor(game.name, spec, value) ?? NUMBERS;
  const choice = menu(name, optionLabel(spec), [...named, [NUMBERS, words.form.numbers]], chosen);
  return html("div", {}, choice, html("div", { class: "numbers", "data-of": name }, ...inputs));
}

function fillOptions(game: Game<Name>): void {
  find("#options").replaceChildren(...game.optionSpecs().map((spec) => optionField(game, spec)));
}

function fill(game: Game<Name>, { computer, level, realCorn }: Seating): void {
  const say = words.form;
  const games = NAMES.map((name) => [name, words.games[name]]);
  const seats = words.sides[game.name].map((side, at) => [`${1 - at}`, say.against(side)]);
  const presets = game.presets().map((name) => [name, say.presetOf(capitalised(name))]);
  find("#players").replaceChildren(
    menu("game", say.game, games, game.name),
    menu("computer", say.computer, [...seats, ["null", say.together]], String(computer)),
    menu(
      "level",
      say.level,
      LEVELS.map((it) => [it, say.levels[it]]),
      level,
    ),
    menu("corn", say.corn, Object.entries(say.corns), realCorn ? "real" : "page"),
    menu("preset", say.preset, [...presets, ["", say.own]], ""),
  );
  fillOptions(game);
}

function seatingGiven(): Seating {
  const [[computer], [level], [corn]] = ["computer", "level", "corn"].map(valuesOf);
  return {
    computer: JSON.parse(computer) as Side | null,
    level: level as Level,
    realCorn: corn === "real",
  };
}

/** The engine reads the fields' text, and refuses what the rules cannot have. */
function gameGiven(): Game<Name> {
  const [game] = valuesOf("game");
  const options = gameFrom({ game })
    .optionSpecs()
    .map(({ name, kind }) => {
      const [chosen, typed] = [valuesOf(name)[0], valuesOf(`${name}[]`)];
      if (chosen !== NUMBERS) return [name, chosen] as const;
      return [name, (kind === "set" ? typed[0].trim().split(/[\s,;]+/) : typed).join()] as const;
    });
  return gameFrom({ game, ...Object.fromEntries(options) });
}

/** Marks the fields of the option that an error names, and no others. */
function markFaulty(error?: unknown): void {
  const isOfOption =
    error instanceof PulucError && (error.kind === "bad-value" || error.kind === "wrong-type");
  for (const input of form.querySelectorAll("input")) {
    input.ariaInvalid = String(isOfOption && input.name === `${error.details.option}[]`);
  }
}

/** Shows only the fields that matter. It gives the game, or else says what is wrong. */
function check(): Game<Name> | undefined {
  const field = (name: string) => find<HTMLSelectElement>(`select[name=${name}]`);
  const show = (name: string, isShown: boolean) =>
    field(name).parentElement?.toggleAttribute("hidden", !isShown);
  const usual = gameFrom({ game: field("game").value });
  show("level", seatingGiven().computer !== null);
  show("corn", usual.throws !== null);
  show("preset", usual.presets().length > 0);
  for (const numbers of form.querySelectorAll<HTMLElement>(".numbers")) {
    numbers.hidden = field(numbers.dataset.of ?? "").value !== NUMBERS;
  }
  try {
    const game = gameGiven();
    const isPreset = (preset: string): boolean =>
      gameFrom({ game: game.name, preset }).equals(game);
    field("preset").value = game.presets().find(isPreset) ?? "";
    find("#refusal").textContent = "";
    markFaulty();
    return game;
  } catch (error) {
    find("#refusal").textContent = sayError(error);
    markFaulty(error);
    return;
  }
}

export function askForGame(
  game: Game<Name>,
  seating: Seating,
  start: (game: Game<Name>, seating: Seating) => void,
): void {
  fill(game, seating);
  check();
  form.onchange = ({ target }) => {
    const { name, value } = target as HTMLSelectElement;
    if (name === "game") {
      fill(gameFrom({ game: value }), seatingGiven());
      find("select[name=game]").focus();
    }
    if (name === "preset" && value)
      fillOptions(gameFrom({ game: valuesOf("game")[0], preset: value }));
    if (name === "preset" && !value) find<HTMLDetailsElement>("details").open = true;
    else check();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const chosen = check();
    if (!chosen) {
      find<HTMLDetailsElement>("details").open = true;
      return form.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    }
    dialog.close();
    start(chosen, seatingGiven());
  };
  find("#cancel").onclick = () => dialog.close();
  dialog.showModal();
}
