import * as v from "valibot";
import { flagsOf, writeFlags } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { FIRST_MODE } from "../../rules/sitrep/presets.js";
import { addition, readJournal } from "../../storage/journal.js";
import { SITREP_JOURNAL, type Briefing, type SitrepEntry } from "../../storage/sitrep/entries.js";
import { foldSitrep } from "../../storage/sitrep/fold.js";
import { keyed } from "../../storage/values.js";
import { cacheOf } from "../cache.js";
import { reportProblem } from "../problems.js";
import type { Sitrep } from "./sitrep.js";

export const FIRST_BRIEFING: Briefing = { mode: FIRST_MODE, duration: "medium", stakes: "" };

const Sitreps = v.optional(keyed(v.string(), v.unknown()), {});

/** The scene's sitreps as they are stored, by id. Null if that much cannot be read. */
export function storedSitreps(scene: Scene): Record<string, unknown> | null {
  const stored = v.safeParse(Sitreps, flagsOf(scene).sitreps);
  if (!stored.success) reportProblem(`${idOf(scene)}.sitreps`, "damaged", t("Problem.sitreps"), scene);
  return stored.success ? stored.output : null;
}

function read(scene: Scene): Sitrep[] {
  const sitreps = Object.entries(storedSitreps(scene) ?? {}).flatMap(([id, raw]) => {
    const journal = readJournal(SITREP_JOURNAL, raw);
    const record = typeof journal === "object" && foldSitrep(journal.entries);
    if (record) return [{ ...record, id, scene, journal }];
    const name = t("Problem.sitrep", { id });
    reportProblem(`${idOf(scene)}.${id}`, journal === "newer" ? journal : "damaged", name, scene);
    return [];
  });
  return sitreps.sort((a, b) => a.number - b.number || (a.id < b.id ? -1 : 1));
}

/** Oldest first. */
export function sitrepsOf(scene: Scene): Sitrep[] {
  const cache = cacheOf(scene);
  cache.sitreps ??= read(scene);
  return cache.sitreps;
}

export const currentSitrep = (scene: Scene): Sitrep | undefined =>
  sitrepsOf(scene).findLast(({ archived }) => !archived);

export const sitrepAddition = (sitrep: Sitrep, id: string, entry: SitrepEntry): object => ({
  [sitrep.id]: addition(sitrep.journal, id, entry),
});

export const addToSitrep = (sitrep: Sitrep, id: string, entry: SitrepEntry): Promise<void> =>
  writeFlags(sitrep.scene, { sitreps: sitrepAddition(sitrep, id, entry) });
