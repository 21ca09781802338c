import { t } from "../foundry/i18n.js";
import { showNotification } from "../foundry/interface/notifications.js";
import type { ReadProblem } from "../storage/journal.js";

const reported = new Set<string>();

/** Warns the GM, once per page load, about stored data that cannot be read and is being left untouched. */
export function reportProblem(key: string, problem: ReadProblem, name: string, scene: Scene): void {
  if (!game.user.isGM || reported.has(key)) return;
  reported.add(key);
  showNotification("warn", t(`Problem.${problem}`, { name, scene: scene.name }));
}
