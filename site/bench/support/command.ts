import { execFileSync } from "node:child_process";
import { settings } from "./settings.ts";

/** Runs the command with its output thrown away, and returns how many milliseconds its whole process took. */
export function timeCommand(words: string[]): number {
  const start = performance.now();
  execFileSync(settings.command, words, { stdio: ["ignore", "ignore", "pipe"] });
  return performance.now() - start;
}
