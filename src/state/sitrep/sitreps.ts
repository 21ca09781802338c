import * as v from "valibot";
import { flagsOf, writeFlags } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { type ChosenPreset, FIRST_MODE } from "../../rules/sitrep/presets.js";
import { addition, additions, extendJournal, readJournal } from "../../storage/journal.js";
import { entryNamed } from "../../storage/library/library.js";
import { type Briefing, SITREP_JOURNAL, type SitrepEntry } from "../../storage/sitrep/entries.js";
import { foldSitrep } from "../../storage/sitrep/fold.js";
import { keyed } from "../../storage/values.js";
import { cacheOf } from "../cache.js";
import { library } from "../library/library.js";
import { reportProblem } from "../problems.js";
import type { Sitrep } from "./sitrep.js";

export const FIRST_BRIEFING: Briefing = { mode: FIRST_MODE, duration: "medium", stakes: "" };

/** What the sitrep would start with. A preset of the GM's is the library's as it now is, and without that its original. */
export function chosenPreset({ mode, preset }: Briefing): ChosenPreset {
  return (preset ? entryNamed(library().presets, preset) : undefined) ?? { mode };
}

/** The preset of the scene's sitrep: the one that it began with, or else the one that is chosen. */
export function presetOn(scene: Scene): ChosenPreset {
  const sitrep = currentSitrep(scene);
  return sitrep?.run?.setup ?? chosenPreset(sitrep ?? FIRST_BRIEFING);
}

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

/** The sitreps after an update, if all that it did was to add entries to some of them. */
function extended(scene: Scene, known: Sitrep[], written: Record<string, unknown>): Sitrep[] | undefined {
  const stored = storedSitreps(scene) ?? {};
  const sitreps = known.flatMap((sitrep) => {
    const { id } = sitrep;
    if (!(id in written)) return id in stored ? sitrep : [];
    const journal = extendJournal(SITREP_JOURNAL, sitrep.journal, stored[id], written[id]);
    const record = journal && foldSitrep(journal.entries);
    return record ? { ...record, id, scene, journal } : [];
  });
  return sitreps.length === Object.keys(stored).length && sitreps.length === known.length ? sitreps : undefined;
}

/** Takes in what an update wrote to the scene's sitreps. */
export function noteSitrepEntries(scene: Scene, written: unknown): void {
  const cache = cacheOf(scene);
  const known = cache.sitreps;
  cache.invalidate({ in: "sitreps" });
  const { success, output } = v.safeParse(Sitreps, written);
  if (known && success && Object.keys(output).length > 0) cache.sitreps = extended(scene, known, output);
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

/** Adds entries, by id, in one write. */
export function addToSitrep({ id, scene, journal }: Sitrep, entries: [string, SitrepEntry][]): Promise<boolean> {
  return writeFlags(scene, { sitreps: { [id]: additions(journal, entries) } });
}

/** Whether an earlier sitrep of the scene was fought in this combat. */
export const isSpentCombat = (scene: Scene, { id }: Combat): boolean =>
  sitrepsOf(scene).some(
    ({ archived, journal }) =>
      archived && journal.entries.some((entry) => "clock" in entry && entry.clock?.combat === id),
  );
