import { t } from "../foundry/i18n.js";
import { notify } from "../foundry/interface/notifications.js";
import type { Problem } from "../storage/journal.js";

const reported = new Set<string>();

/** Warns the GM, once per page load, about stored data that cannot be read and is being left untouched. */
export function reportProblem(key: string, problem: Problem, name: string, scene: Scene): void {
  if (!game.user.isGM || reported.has(key)) return;
  reported.add(key);
  notify("warn", t(`Problem.${problem}`, { name, scene: scene.name }));
}
