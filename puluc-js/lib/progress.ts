import * as args from "./args.js";
import { hosting } from "./host.js";

/** Hears of long work, about ten times a second. To stop the work it throws. */
export type OnProgress = (done: number, total: number) => void;

const EVERY_MS = 100;

/** @internal Does `work`. If `onProgress` throws, the work stops, and the same is thrown from here. */
export function followed<T>(onProgress: OnProgress | undefined, work: () => T): T {
  if (onProgress === undefined) return hosting({}, work);
  if (typeof onProgress !== "function") throw args.wrong("onProgress", "a function", onProgress);
  const thrown: unknown[] = [];
  let due = 0;
  const watch = (done: number, total: number): boolean => {
    if (thrown.length === 0 && performance.now() >= due) {
      try {
        hosting({}, () => onProgress(done, total));
      } catch (error) {
        thrown.push(error);
      }
      due = performance.now() + EVERY_MS;
    }
    return thrown.length === 0;
  };
  try {
    return hosting({ watch }, work);
  } catch (error) {
    throw thrown.length > 0 ? thrown[0] : error;
  }
}
