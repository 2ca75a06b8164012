// A match, and who plays it.

import { Game, type Match, PulucError, type Side, type State } from "puluc/play";

export type Name = "puluc" | "bouge-shodra";
export type Position = State<"puluc"> | State<"bouge-shodra">;

export const NAMES = ["puluc", "bouge-shodra"] as const;
export const LEVELS = ["easy", "middling", "hard"] as const;
export type Level = (typeof LEVELS)[number];

export interface Seating {
  /** The computer's side, or `null` for two people at one screen. */
  computer: Side | null;
  level: Level;
  realCorn: boolean;
}

export const USUAL: Seating = { computer: 1, level: "middling", realCorn: false };

/** The game with these options, if it is one that this page plays. */
export function gameFrom(options: object): Game<Name> {
  const game = Game.from(options);
  if (game.name !== "team-puluc") return game as Game<Name>;
  const details = { name: "game", choices: NAMES };
  throw new PulucError("bad-argument", "this page has no team play", details);
}

export class Sitting {
  constructor(
    readonly match: Match<Name>,
    readonly seating: Seating,
  ) {}

  static start(game: Game<Name>, seating: Seating): Sitting {
    return new Sitting(game.start({ manual: seating.realCorn && game.throws !== null }), seating);
  }

  get game(): Game<Name> {
    return this.match.game;
  }

  get state(): Position {
    return this.match.state as Position;
  }

  /** People throw real corn for the computer too. */
  waitsForPerson({ isOver, isChance, side }: State<Name> = this.match.state): boolean {
    return !isOver && (isChance ? this.match.seed === null : side !== this.seating.computer);
  }

  get canUndo(): boolean {
    const earlier = this.match.record().states().slice(0, -1);
    return earlier.some((state) => this.waitsForPerson(state));
  }

  /** Takes back a person's last move or throw, and all that the computer did after it. */
  undo(): void {
    do this.match.undo();
    while (!this.waitsForPerson());
  }
}
