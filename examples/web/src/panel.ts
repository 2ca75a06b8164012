// What stands round the board: the sides, the corn, whose turn it is, and the choices.

import type { GameEvent, Move, Side } from "puluc/play";

import type { Hint } from "./adviser.js";
import { type Child, find, html, range } from "./dom.js";
import { animate } from "./motion.js";
import { fall, token } from "./shapes.js";
import type { Position, Sitting } from "./sitting.js";
import { words } from "./words.js";

const percent = (share: number, digits: number): string =>
  share.toLocaleString(words.language, { style: "percent", minimumFractionDigits: digits });

function counts(state: Position, side: Side): string {
  if ("piles" in state) {
    const parts = [
      words.inHand(state.hands[side]),
      words.lost(state.eaten[side] + state.burnt[side]),
    ];
    // A line may break between the two, but not within one.
    return parts.map((part) => part.replaceAll(" ", "\u00a0")).join(" · ");
  }
  if (side === 1) return words.inHand(state.stonesInHand);
  return words.taken(state.stonesTaken, state.game.options.stonesToTake);
}

export function showSides({ game, state, seating }: Sitting, active: Side | null): void {
  const cards = ([0, 1] as const).map((side) => {
    const who =
      seating.computer === null ? "" : side === seating.computer ? words.computer : words.you;
    const name = html("b", {}, words.sides[game.name][side], " ", html("small", {}, who));
    const card = { class: side === active ? "side active" : "side" };
    return html("div", card, token(game.name, side), name, html("span", {}, counts(state, side)));
  });
  find("#sides").replaceChildren(...cards);
}

export function showStatus({ game, state, seating }: Sitting): void {
  const names = words.sides[game.name];
  let status = seating.computer === state.side ? words.computersTurn : words.yourTurn;
  if (state.winner !== null) {
    status = words.winner(names[state.winner], "honourable" in state && state.honourable);
  } else if (state.side === null) status = words.draw;
  else if (state.isChance) status = words.throwFor(names[state.side]);
  else if (seating.computer === null) status = words.turnOf(names[state.side]);
  // A screen reader says it again whenever it is set.
  if (find("#status").textContent !== status) find("#status").textContent = status;
}

export function showNote(note: Child, isRefusal = false): void {
  find("#note").replaceChildren(note);
  find("#note").classList.toggle("refusal", isRefusal);
}

export function showCorn(thrown: GameEvent<"thrown"> | undefined): void {
  const score =
    thrown && html("b", { "aria-label": words.events.thrown?.(thrown) ?? "" }, `${thrown.throw}`);
  find("#corn").replaceChildren(...(score ? [...fall(thrown.black ?? 0), score] : []));
}

export async function tumbleCorn(thrown: GameEvent<"thrown">): Promise<void> {
  showCorn(thrown);
  const falling = [...find("#corn").children].map((piece, at) => {
    const rest = { transform: "none", opacity: 1 };
    if (piece.tagName === "B") return animate(piece, [{ opacity: 0 }, { opacity: 0 }, rest], 600);
    const transform = `translate(${20 - 9 * at}px, -34px) rotate(${at % 2 ? 400 : -320}deg)`;
    return animate(piece, [{ transform, opacity: 0, easing: "ease-out" }, rest], 330 + 60 * at);
  });
  await Promise.all(falling);
}

export interface Choice {
  /** The same in every language. */
  name: string;
  content: Child[];
  isBest?: boolean;
  choose(): void;
}

/** If the keyboard was among the choices, it stays there. */
export function showChoices(choices: Choice[]): void {
  const group = find("#choices");
  const focused = group.contains(document.activeElement) ? document.activeElement : null;
  const buttons = choices.map((choice) => {
    const attributes = { name: choice.name, class: choice.isBest ? "best" : "" };
    const button = html("button", attributes, ...choice.content);
    button.onclick = () => choice.choose();
    return button;
  });
  group.replaceChildren(...buttons);
  const same = buttons.find((button) => button.name === focused?.getAttribute("name"));
  if (focused) (same ?? buttons.at(0) ?? group).focus({ preventScroll: true });
}

export function fallChoices(give: (black: number) => void): Choice[] {
  return range(0, 4).map((black) => ({
    name: `black ${black}`,
    content: [
      html("span", { class: "fall" }, ...fall(black)),
      html("small", {}, words.black(black)),
    ],
    choose: () => give(black),
  }));
}

function moveName({ origin, destination }: Move): string {
  if (origin === null) return words.pass;
  if (origin === "hand")
    return typeof destination === "number" ? `${words.enter} ${destination}` : `${destination}`;
  return `${origin} → ${destination === "off" ? words.off : destination}`;
}

export function moveChoice(move: Move, hint: Hint, play: (action: number) => void): Choice {
  const chance = hint.chances?.get(move.action);
  const isBest = move.action === hint.action;
  const content = [html("b", {}, moveName(move))];
  if (move.catches || move.burns)
    content.push(html("small", {}, move.burns ? words.burns : words.catches));
  if (chance !== undefined) content.push(html("data", { value: chance }, percent(chance, 1)));
  if (isBest)
    content.push(html("span", { class: "star", role: "img", "aria-label": words.advised }, "★"));
  return { name: move.name, content, isBest, choose: () => play(move.action) };
}

/** Says what kind of hint it is, so that a guess is never taken for an exact chance. */
export function sayHint(state: Position, { action, chances, solved }: Hint): Child {
  if (chances) return words.exact("fires" in state && state.fires.length > 0);
  const advice =
    action === undefined ? words.thinking : words.searched(moveName(state.describe(action)));
  if (solved === undefined) return advice;
  // A screen reader is not told of each step.
  const progress = html("span", { "aria-hidden": "true" }, words.solving(percent(solved, 0)));
  return html("span", {}, advice, " ", progress);
}
