// A user's program, which is type-checked and run against the installed package.

import { BougeShodra, Game, GameRecord, Puluc, PulucError, TeamPuluc, init } from "puluc";
import { type GameEvent, type State, loadRecord, recordToText, search, simulate } from "puluc";

await init();
const game = new Puluc({ preset: "sapper", farEnd: "loop", fire: null });

function counted(state: State): number {
  return "piles" in state ? state.hands[0] : state.stonesInHand;
}

function told(event: GameEvent): number {
  // @ts-expect-error Only some events have a path.
  void event.path;
  return event.kind === "entered" ? event.path.length : 0;
}

function spaceOf(error: unknown): number | undefined {
  if (!(error instanceof PulucError)) throw error;
  // @ts-expect-error Only some errors have a space.
  void error.details.space;
  return error.kind === "own-pile" ? error.details.space : undefined;
}

export function mistakes(): void {
  // @ts-expect-error It is not one of the option's words.
  new Puluc({ farEnd: "bounces" });
  // @ts-expect-error It is another game's option.
  new BougeShodra({ road: 9 });
  // @ts-expect-error There are five weights.
  new TeamPuluc({ cornWeights: [1, 2] });
  // @ts-expect-error Bouge Shodra has no road.
  void new BougeShodra().initialState().piles;
  // @ts-expect-error It is no agent's name.
  search("clever", game.initialState());
  // @ts-expect-error A seed is not text.
  game.start({ seed: "7" });
  // @ts-expect-error A state is immutable.
  game.initialState().hands[0] = 1;
}

const unknown: Game = Game.from(game.toJSON());
const match = unknown.start({ seed: 7n, state: game.initialState() });
const steps = match.play(search("mcts:10", match.state).action).map(told);
const record = loadRecord(recordToText(new GameRecord(game, match.record().actions)));
let space;
try {
  game.position({ pending: 3, piles: [{ space: 3, side: 0 }] }).after("enter");
} catch (error) {
  space = spaceOf(error);
}
const road = unknown instanceof Puluc ? unknown.options.road : 0;
const { wins } = simulate(game, { games: 1000, seed: 7 });
console.log(JSON.stringify([steps, counted(record.finalState), space, road, wins[0]]));
