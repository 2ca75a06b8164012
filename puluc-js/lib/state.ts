import * as args from "./args.js";
import { core } from "./engine.js";
import type { GameEvent, Move } from "./events.js";
import type { Facts, GameName } from "./facts.js";
import type { Game } from "./game.js";
import { POSITION, rulesOf } from "./keys.js";
import { type PictureSettings, wording } from "./pictures.js";

/** An immutable position of a game. It waits for a throw, waits for a choice, or is over. */
export type State<N extends GameName = GameName> = Position<N> & Facts[N];

class Position<N extends GameName> {
  readonly game: Game<N>;
  readonly #position: readonly [rules: string, text: string];

  /** @internal */
  constructor(game: Game<N>, { text, ...facts }: { text: string }) {
    this.game = game;
    this.#position = [rulesOf(game), text];
    Object.freeze(Object.assign(this, facts));
  }

  /** @internal */
  get [POSITION](): readonly [string, string] {
    return this.#position;
  }

  /** The legal choices or the possible throws, ascending. There are none when the game is over. */
  legalActions(): number[] {
    return core().legalActions(...this.#position) as number[];
  }

  /** The probability of each throw. It is empty unless the state waits for one. */
  chanceOutcomes(): Map<number, number> {
    const { isChance } = this as unknown as State;
    return new Map(isChance ? (core().chances(this.#position[0]) as [number, number][]) : []);
  }

  /** The state after a throw or a choice. */
  after(action: args.Action): State<N> {
    return stateOf(this.game, core().after(...this.#position, args.action(action)));
  }

  /** What would happen if an action were played. */
  events(action: args.Action): GameEvent[] {
    return core().events(...this.#position, args.action(action)) as GameEvent[];
  }

  /** What a legal action does: from where, to where, and whether it catches. */
  describe(action: args.Action): Move {
    return core().describe(...this.#position, args.action(action)) as Move;
  }

  /** The name of a legal action, such as `"throw 3"`, `"enter"`, `"3-6"` or `"c3xc5"`. */
  actionName(action: args.Action): string {
    return this.describe(action).name;
  }

  /** A picture as one `<svg>` element. `last` is the move that led here, and is marked. */
  toSvg(settings: args.Settings<PictureSettings & { last: Move }> = {}): string {
    const { last } = args.settings(settings, ["last", "names", "words"]);
    const { origin = null, destination = null } = Object.fromEntries(
      args.entries("last", last ?? {}),
    );
    const [from, to] = [origin, destination].map((place) => args.scalar("last", place));
    return core().stateSvg(...this.#position, wording(settings), from, to);
  }

  equals(other: unknown): boolean {
    return (
      other instanceof Position && this.#position.every((part, at) => part === other.#position[at])
    );
  }

  /** The one line that `game.parse` reads. */
  toString(): string {
    return this.#position[1];
  }

  /** The same line. */
  toJSON(): string {
    return this.toString();
  }
}
Object.defineProperty(Position, "name", { value: "State" });

export type { Position };

/** @internal The state with the facts that WebAssembly gave. */
export function stateOf<N extends GameName>(game: Game<N>, facts: unknown): State<N> {
  return new Position(game, facts as { text: string }) as State<N>;
}
