// The course of a game: a person's move, its animation, the computer's answer, and the hints.

import type { Action, GameEvent, Move, Place } from "puluc/play";

import { type Hint, computersMove, hint, useRules } from "./adviser.js";
import { Board } from "./board.js";
import { find } from "./dom.js";
import { keep, linkOf, recall, remember } from "./keep.js";
import { pause } from "./motion.js";
import * as panel from "./panel.js";
import { showStory, showText, told } from "./reading.js";
import { roadPicture } from "./road.js";
import { shodraPicture } from "./shodra.js";
import { Sitting } from "./sitting.js";
import { meaningOf, movesOf } from "./taps.js";
import { sayError, words } from "./words.js";

export let sitting: Sitting;

/** What is known of one position. Work that finds another in its place has been overtaken. */
interface Moment {
  isOpen: boolean;
  hint: Hint;
  selected?: Place;
  /** Why the last tap did nothing. */
  refusal?: () => string;
}
let moment: Moment = { isOpen: false, hint: {} };
let hasHints = recall("hints") === "true";
let workerFailed = false;
const board = new Board(tap);

export function sit(chosen: Sitting): void {
  sitting = chosen;
  useRules(sitting.game);
  history.replaceState(null, "", linkOf(sitting.game));
  showText(sitting.game);
  void proceed([]);
}

export function drawBoard(): void {
  const { state, match } = sitting;
  if ("piles" in state) {
    const { clientWidth, clientHeight } = find("#stage");
    board.show(roadPicture(state, [clientWidth, clientHeight]));
  } else {
    const record = match.record();
    const last = record
      .states()
      .at(-2)
      ?.describe(record.actions.at(-1) ?? 0);
    board.show(shodraPicture(state, last));
  }
}

/** Shows the position as it stands. */
export function draw(): void {
  const { game, state, match } = sitting;
  const events = match.record().events();
  const last = events.at(-1);
  drawBoard();
  panel.showSides(sitting, state.side ?? state.winner);
  panel.showStatus(sitting);
  panel.showCorn(last?.kind === "thrown" ? last : undefined);
  showStory(game.name, events);
  find("#undo").ariaDisabled = String(!sitting.canUndo);
  offer();
}

function instruction(moves: Move[]): string {
  const { state } = sitting;
  const { isOpen, selected } = moment;
  if (!isOpen) return "";
  if (state.isChance) return words.howManyBlack;
  if (moves[0].origin === null) return words.mustPass;
  if ("piles" in state) return selected ? words.chooseWhich : words.chooseMove;
  if (moves[0].origin === "hand") return words.placeStone;
  return selected && moves.every((it) => it.origin !== selected) ? words.stuck : words.choosePiece;
}

/** Shows what a person can do now. */
function offer(): void {
  const { game, state, seating } = sitting;
  const { isOpen, selected, refusal } = moment;
  const moves = isOpen ? movesOf(state) : [];
  const advice = hasHints ? moment.hint : {};
  board.mark({ moves, selected, best: moves.find((move) => move.action === advice.action) });
  find("#hints").ariaPressed = String(hasHints);
  find("main").ariaBusy = String(!isOpen && !state.isOver);

  // Bouge Shodra has too many moves to list.
  const listed = moves.filter((move) => "piles" in state || move.origin === null);
  const again = () => sit(Sitting.start(game, seating));
  if (state.isOver) panel.showChoices([{ name: "again", content: [words.again], choose: again }]);
  else if (isOpen && state.isChance) panel.showChoices(panel.fallChoices(giveCorn));
  else panel.showChoices(listed.map((move) => panel.moveChoice(move, advice, play)));

  const isHinted = hasHints && moves.length > 0 && moves[0].origin !== null;
  if (refusal) panel.showNote(refusal(), true);
  else if (workerFailed) panel.showNote(words.noWorker, true);
  else panel.showNote(isHinted ? panel.sayHint(state, advice) : instruction(moves));
}

export function refuse(refusal: () => string): void {
  moment.refusal = refusal;
  offer();
}

/** Animates what has just happened, and goes on to whoever is next. */
async function proceed(events: GameEvent[]): Promise<void> {
  const mine: Moment = (moment = { isOpen: false, hint: {} });
  const { game, state, match, seating } = sitting;
  keep(sitting);
  find("main").ariaBusy = "true";
  board.mark({ moves: [] });
  panel.showChoices([]);

  for (const event of events) {
    if (event.kind === "thrown") {
      panel.showSides(sitting, event.side);
      panel.showStatus(sitting);
      panel.showNote("");
      await panel.tumbleCorn(event);
    } else {
      panel.showNote(told(game.name, event));
      await board.slide(event);
      if (moment !== mine) return;
      drawBoard();
      panel.showSides(sitting, event.side);
      // A move has shown itself. Its consequences need time to be read.
      await pause("destination" in event ? 200 : 1000);
    }
    if (moment !== mine) return;
  }

  mine.isOpen = sitting.waitsForPerson();
  draw();
  if (mine.isOpen) return askForHint();
  if (state.isOver) return;
  const [action] = await Promise.all([computersMove(state, seating.level), pause(550)]);
  if (moment !== mine) return;
  workerFailed = action === undefined;
  return proceed(match.play(action ?? match.choose("greedy")));
}

async function askForHint(): Promise<void> {
  const mine = moment;
  if (!hasHints || !mine.isOpen || sitting.state.isChance) return;
  const found = await hint(sitting.state, (better) => {
    mine.hint = better;
    if (moment === mine) offer();
  });
  if (moment !== mine) return;
  workerFailed = !found;
  offer();
}

function play(action: Action): void {
  try {
    void proceed(sitting.match.play(action));
  } catch (error) {
    refuse(() => sayError(error));
  }
}

function tap(place: Place): void {
  if (!moment.isOpen || sitting.state.isChance) return;
  const meaning = meaningOf(sitting.state, place, moment.selected);
  if ("play" in meaning) return play(meaning.play);
  moment.selected = meaning.select;
  moment.refusal = undefined;
  offer();
}

export function giveCorn(black: number): void {
  if (moment.isOpen && sitting.state.isChance) void proceed(sitting.match.throw(black));
}

export function undo(): void {
  if (!sitting.canUndo) return;
  sitting.undo();
  void proceed([]);
}

export function toggleHints(): void {
  remember("hints", String((hasHints = !hasHints)));
  moment.refusal = undefined;
  if (moment.isOpen) offer();
  find("#hints").ariaPressed = String(hasHints);
  void askForHint();
}
