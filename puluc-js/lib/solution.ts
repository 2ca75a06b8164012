import type { TableAgent } from "./agents.js";
import * as args from "./args.js";
import { full } from "./engine.js";
import { type Game, type Puluc, gameOf } from "./game.js";
import { Pool } from "./kept.js";
import { PLAYER, rulesOf, textOf } from "./keys.js";
import { type OnProgress, followed } from "./progress.js";
import type { State } from "./state.js";
import type { Table } from "./wasm/full.js";

const MIB = 2 ** 20;
/** The most memory that a position takes in a table. */
const BYTES_A_STATE = 16;
const tables = new Pool(256 * MIB);

/** What is known of a solved game without looking anything up. */
export class Solved {
  readonly game: Puluc;
  /** The positions in the table, not counting the throws. */
  declare readonly numStates: number;
  /** The most by which any value can be wrong. It is infinite if that is not known. */
  declare readonly errorBound: number;
  /** Whether the solver could not bound the error by a millionth, so that a user should be told. */
  declare readonly isDoubtful: boolean;
  /** The side that plays its best, if this is a best response to an agent. */
  declare readonly responder: args.Side | null;

  /** @internal */
  constructor(table: Table) {
    const { rules, ...facts } = table.facts() as { rules: string };
    this.game = gameOf(rules) as Puluc;
    Object.assign(this, facts);
  }

  /** @internal */
  protected textOf(state: unknown): string {
    return textOf("state", state, rulesOf(this.game));
  }
}

function bytesOf(table: Table): Uint8Array<ArrayBuffer> {
  const pieces = table.write() as Uint8Array[];
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes;
}

/** The value of every position of one rule set, in memory. As an agent it plays its best. */
export class Solution extends Solved implements TableAgent {
  readonly #table: () => Table;

  /** @internal */
  constructor(table: Table) {
    super(table);
    let parked: Uint8Array | undefined;
    this.#table = tables.keep(table, MIB + BYTES_A_STATE * this.numStates, (live) => {
      const bytes = (parked ??= bytesOf(live));
      return () => full().Table.load(bytes);
    });
  }

  get [PLAYER](): unknown {
    return this.#table().player();
  }

  /** What `side` expects to score: 1 for a win, and ½ for a draw. */
  value(state: State, side: args.Side = 0): number {
    return this.#table().value(this.textOf(state), args.side(side));
  }

  /** The value to `side`, whoever is to move, after each legal action or possible throw. */
  actionValues(state: State, side: args.Side = 0): Map<number, number> {
    const values = this.#table().actionValues(this.textOf(state), args.side(side));
    return new Map(values as [number, number][]);
  }

  /** The mover's best action. */
  bestAction(state: State): number {
    return this.#table().bestAction(this.textOf(state));
  }

  /** The agent that plays this share of its moves at random, and its best otherwise. */
  noisy(noise: number): TableAgent {
    const table = this.#table;
    args.within("noise", args.real("noise", noise), 0, 1);
    return {
      get [PLAYER]() {
        return table().player(noise);
      },
    };
  }

  /** The contents of the table's file. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return bytesOf(this.#table());
  }
}

export interface SolveSettings {
  /** The largest residual to accept, from 1e-13 to 0.1. By default, 1e-9. */
  tolerance: number;
  /** The bytes past which the work is refused. By default 1 GiB, and at most 2. */
  maxMemory: number;
  onProgress: OnProgress;
}

/** Solves two-sided Puluc, on the calling thread. */
export function solve(game: Game, settings: args.Settings<SolveSettings> = {}): Solution {
  args.settings(settings, ["tolerance", "maxMemory", "onProgress"]);
  const { tolerance, maxMemory = 1024 * MIB, onProgress } = settings;
  if (tolerance !== undefined) args.real("tolerance", tolerance);
  args.within("maxMemory", args.whole("maxMemory", maxMemory), 1, 2048 * MIB);
  const rules = rulesOf(game);
  return new Solution(followed(onProgress, () => full().Table.solve(rules, tolerance, maxMemory)));
}

/** What solving would take. */
export interface Estimate {
  readonly numStates: number;
  /** The most memory in use at once. */
  readonly bytes: number;
  /** The time on a recent desktop. Expect it to be within a few times. */
  readonly seconds: number;
}

/** What `solve` would take. It is quick for any rules. */
export function estimate(game: Game): Estimate {
  return full().estimate(rulesOf(game)) as Estimate;
}

/** Reads the whole of a table's file. */
export function loadSolution(bytes: Uint8Array | ArrayBuffer): Solution {
  return new Solution(full().Table.load(args.bytes("bytes", bytes)));
}
