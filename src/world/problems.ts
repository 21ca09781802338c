import type { Problem } from "../records/journal.js";
import { notify, t } from "./text.js";

const reported = new Set<string>();

/** Tells the GM, once a load, about stored data that is being left alone. */
export function reportProblem(key: string, problem: Problem, name: string, scene: Scene): void {
  if (!game.user.isGM || reported.has(key)) return;
  reported.add(key);
  notify("warn", t(`Problem.${problem}`, { name, scene: scene.name }));
}
