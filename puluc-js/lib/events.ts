import type { Side } from "./args.js";

export type Round = "ant" | "eagle" | "scorpion" | "army-ants" | "fire";

/** A space's number, a point's name such as `"c5"`, `"hand"`, or `"off"` for off the road. */
export type Place = number | string;

/** What a legal action does. A throw and a pass have no places. */
export interface Move {
  readonly action: number;
  readonly name: string;
  readonly origin: Place | null;
  readonly destination: Place | null;
  /** Whether it makes a catch, or takes a stone. */
  readonly catches: boolean;
  /** Whether it ends on a fire. */
  readonly burns: boolean;
}

/** The fields of each kind of event. A `path` holds the spaces stepped on. */
interface EventFields {
  thrown: { throw: number; black: number | null };
  entered: { destination: number; path: readonly number[] };
  moved: { origin: number; destination: number | null; path: readonly number[] };
  caught: { space: number; count: number };
  eaten: { count: number };
  freed: { count: number };
  burnt: { space: number; count: number; own: number; captives: number };
  passed: unknown;
  retired: unknown;
  round_ended: { round: Round; winner: Side | null };
  placed: { destination: string };
  stepped: { origin: string; destination: string };
  hopped: { origin: string; over: string; destination: string };
}

export type EventKind = keyof EventFields;

/** One thing that happened. Testing its `kind` narrows it. */
export type GameEvent<K extends EventKind = EventKind> = {
  [Kind in K]: Readonly<
    EventFields[Kind] & {
      kind: Kind;
      side: Side;
      /** Who acted, in team play. */
      player: number | null;
      /** Both sides' scores, in the last event of a game. */
      scores?: readonly [number, number];
      /** The event in English. */
      text: string;
      /** The same, with the Q'eqchi' words that Collins recorded. */
      collinsText: string;
    }
  >;
}[K];
