import { addition, readJournal, type Journal } from "../storage/journal.js";
import { SceneEntry } from "../storage/scene-entries.js";
import { flagsOf, idOf, writeFlags } from "../foundry/flags.js";
import { reportProblem } from "./problems.js";
import { t } from "../foundry/i18n.js";

/** The scene's own journal, or null if it cannot be read. */
export function sceneJournal(scene: Scene): Journal<SceneEntry> | null {
  const journal = readJournal(SceneEntry, flagsOf(scene).journal);
  if (typeof journal !== "string") return journal;
  reportProblem(idOf(scene), journal, t("Problem.sceneRecord"), scene);
  return null;
}

/** Says whether it could be added: a journal that cannot be read is not written to. */
export async function addToScene(scene: Scene, id: string, entry: SceneEntry): Promise<boolean> {
  const journal = sceneJournal(scene);
  if (journal) await writeFlags(scene, { journal: addition(journal.seq, id, entry) });
  return !!journal;
}

const METRES: [RegExp, number][] = [
  [/^(m|met(re|er)s?)$/, 1],
  [/^(ft|feet|foot|')$/, 0.3048],
  [/^(yds?|yards?)$/, 0.9144],
  [/^(km|kilomet(re|er)s?)$/, 1000],
  [/^(mi|miles?)$/, 1609.344],
];

/** The length of one space, from the scene's units or else from what the GM said. */
export function metresPerSpace(scene: Scene): number | undefined {
  const units = scene.grid.units.trim().toLowerCase().replace(/\.$/, "");
  const known = METRES.find(([names]) => names.test(units));
  if (known) return known[1] * scene.grid.distance;
  return sceneJournal(scene)?.entries.findLast((entry) => entry.type === "scale")?.metres;
}
