// The page's text: its labels, how to play, and the story of the game.

import type { Game, GameEvent } from "puluc/play";

import { type Child, find, html } from "./dom.js";
import { optionLabel, valueLabel } from "./form.js";
import { PACES, pace } from "./motion.js";
import { fall, token } from "./shapes.js";
import type { Name } from "./sitting.js";
import { COLLINS, type Words, sayEvent, words } from "./words.js";

/** The story shows only so many events. The transcript has them all. */
const MOST_TOLD = 100;

const collins = (text: string): Child => html("i", { lang: "kek" }, text);

export function showText(game: Game<Name>): void {
  document.documentElement.lang = words.language;
  document.title = find("#title").textContent = words.games[game.name];
  document.body.dataset.game = game.name;
  Object.assign(find("#language"), { lang: words.other.language, textContent: words.other.name });
  for (const element of document.querySelectorAll<HTMLElement>("[data-say]")) {
    element.textContent = words.page[element.dataset.say as keyof Words["page"]];
  }
  find("#pace").replaceChildren(
    ...PACES.map((value) =>
      html("option", { value, selected: value === pace }, words.paces[value]),
    ),
  );
  find("#shared").textContent = "";

  const glossary = Object.entries(COLLINS).flatMap(([key, text]) => [
    html("dt", {}, collins(text)),
    html("dd", {}, words.glossary[key as keyof typeof COLLINS]),
  ]);
  find("#glossary").replaceChildren(...glossary);

  const rules = game
    .optionSpecs()
    .flatMap((spec) => [html("dt", {}, optionLabel(spec)), html("dd", {}, valueLabel(game, spec))]);
  const scores = (game.throws ?? []).map((score, black) =>
    html(
      "li",
      {},
      html(
        "span",
        { class: "fall", role: "img", "aria-label": words.black(black) },
        ...fall(black),
      ),
      `${score}`,
    ),
  );
  find("#teaching").replaceChildren(
    ...words.teaching[game.name].map((text) => html("p", {}, text)),
    html("h3", {}, words.theseRules),
    html("ul", { class: "scores" }, ...scores),
    html("dl", {}, ...rules),
  );
}

/** An event in words, with what Collins heard said at it. */
export function told(game: Name, event: GameEvent): HTMLElement {
  const said = (COLLINS as Record<string, string | undefined>)[event.kind];
  const text = `${words.sides[game][event.side]}: ${sayEvent(event)}`;
  return html("span", {}, text, ...(said ? [" — ", collins(said)] : []));
}

export function showStory(game: Name, events: GameEvent[]): void {
  const story = find("#story");
  const lines = events
    .slice(-MOST_TOLD)
    .map((it) => html("li", {}, token(game, it.side), told(game, it)));
  story.replaceChildren(...lines);
  story.scrollTop = story.scrollHeight;
}
