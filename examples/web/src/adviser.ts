// The computer's moves and the hints. Solving has a worker of its own, so that play goes on meanwhile.

import type { AgentName, Game } from "puluc/play";

import type { Level, Name, Position } from "./sitting.js";
import type { Advice, Question, Reply } from "./worker.js";

const AGENTS: Record<Name, Record<Level, AgentName>> = {
  puluc: { easy: "random", middling: "greedy", hard: "expectimax:200000" },
  "bouge-shodra": { easy: "alphabeta:30", middling: "alphabeta:2000", hard: "alphabeta" },
};

/** A worker that starts when it is first asked. Its answer is `null` if it has none, or fails. */
class Thread {
  #worker: Worker | undefined;
  #asked = 0;
  readonly #waiting = new Map<number, (advice: Advice | null) => void>();
  onProgress?: (solved: number) => void;

  ask(state: Position, agent?: AgentName): Promise<Advice | null> {
    const id = this.#asked++;
    const question: Question = { id, rules: state.game.toJSON(), state: String(state), agent };
    (this.#worker ??= this.#start()).postMessage(question);
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiting.forEach((resolve) => resolve(null));
    this.#waiting.clear();
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.stop();
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("solved" in data) return this.onProgress?.(data.solved);
      if ("failure" in data) console.warn(data.failure);
      this.#waiting.get(data.id)?.("advice" in data ? data.advice : null);
      this.#waiting.delete(data.id);
    };
    return worker;
  }
}

const [searcher, solver] = [new Thread(), new Thread()];
/** The solver's rules, and whether it has exact chances for them, once that is known. */
let solving: { game: Game<Name>; isExact?: boolean } | undefined;

export async function computersMove(state: Position, level: Level): Promise<number | undefined> {
  return (await searcher.ask(state, AGENTS[state.game.name][level]))?.action;
}

/** Frees a solver that is at work on other rules. */
export function useRules(game: Game<Name>): void {
  if (solving?.game.equals(game)) return;
  solver.stop();
  solving = game.name === "puluc" ? { game } : { game, isExact: false };
}

export interface Hint extends Partial<Advice> {
  /** How much is solved, from 0 to 1, while exact chances are on their way. */
  solved?: number;
}

/** Calls `show` with a search's advice, and again with better hints as they come. */
export async function hint(state: Position, show: (hint: Hint) => void): Promise<boolean> {
  const rules = solving;
  let best: Hint = {};
  const improve = (hint: Hint | null): void => {
    if (!best.chances) show((best = { ...best, ...hint }));
  };
  const search = () => searcher.ask(state, AGENTS[state.game.name].hard).then(improve);

  const searched = rules?.isExact ? undefined : search();
  if (rules && rules.isExact !== false) {
    solver.onProgress = (solved) => improve({ solved });
    const exact = await solver.ask(state);
    rules.isExact = exact !== null;
    improve({ ...exact, solved: undefined });
  }
  if (!best.chances) await (searched ?? search());
  return best.action !== undefined;
}
