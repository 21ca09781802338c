import { type FlagUpdates, readFlag, readRawFlags, writeFlags } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { type ChosenPreset, DEFAULT_MODE, isFoughtOverWorks } from "../../rules/sitrep/presets.js";
import { buildEntriesUpdate, buildEntryUpdate, type Journal } from "../../storage/journal.js";
import { findEntryByName } from "../../storage/library/library.js";
import { type Briefing, SITREP_JOURNAL, type SitrepEntry } from "../../storage/sitrep/entries.js";
import { foldSitrep } from "../../storage/sitrep/fold.js";
import { derived, memoized } from "../derived.js";
import { readCachedJournal } from "../journal-store.js";
import { getLibrary } from "../library/library.js";
import { reportProblem } from "../problems.js";
import { getRevision } from "../revisions.js";
import { getSceneRecord } from "../scene-journal.js";
import type { Sitrep } from "./sitrep.js";

export const DEFAULT_BRIEFING: Briefing = { mode: DEFAULT_MODE, duration: "medium", stakes: "" };

/**
 * Returns the preset that the sitrep would start with. A GM's own preset is read from the current library or, if it is
 * missing there, from the briefing's copy of its numbers.
 */
export function getChosenPreset({ mode, preset, presetNumbers, rounds }: Briefing): ChosenPreset {
  const copy = preset && presetNumbers && { name: preset, mode, numbers: presetNumbers };
  const chosen: ChosenPreset = (preset && findEntryByName(getLibrary().presets, preset)) || copy || { mode };
  return rounds && isFoughtOverWorks(chosen) ? { ...chosen, numbers: { ...chosen.numbers, rounds } } : chosen;
}

/** Returns the preset that the scene's sitrep began with, or the chosen preset if it has not begun. */
export function getScenePreset(scene: Scene): ChosenPreset {
  const sitrep = findCurrentSitrep(scene);
  return sitrep?.run?.setup ?? getChosenPreset(sitrep ?? DEFAULT_BRIEFING);
}

/** Returns the ids of the scene's sitreps, readable or not. Returns null if even the ids cannot be read. */
export function readSitrepIds(scene: Scene): string[] | null {
  if (readRawFlags(scene).sitreps === undefined) return [];
  const sitreps = readFlag(scene, "sitreps");
  if (!sitreps) reportProblem(`${idOf(scene)}.sitreps`, "damaged", t("Problem.sitreps"), scene);
  return sitreps ? Object.keys(sitreps) : null;
}

const buildSitrep = memoized((journal: Journal<SitrepEntry>, scene: Scene, id: string): Sitrep | undefined => {
  const record = foldSitrep(journal.entries);
  return record ? { ...record, id, scene, journal } : undefined;
});

function readSitreps(scene: Scene): Sitrep[] {
  const sitreps = (readSitrepIds(scene) ?? []).flatMap((id) => {
    const journal = readCachedJournal(SITREP_JOURNAL, scene, "sitreps", id);
    const sitrep = typeof journal === "object" && buildSitrep(journal, scene, id);
    if (sitrep) return [sitrep];
    const name = t("Problem.sitrep", { id });
    reportProblem(`${idOf(scene)}.${id}`, journal === "newer" ? journal : "damaged", name, scene);
    return [];
  });
  return sitreps.sort((a, b) => a.number - b.number || (a.id < b.id ? -1 : 1));
}

/** Lists the scene's readable sitreps, oldest first. */
export const listSitreps = derived((scene) => [getRevision(scene, "sceneJournals")], readSitreps);

export const findCurrentSitrep = (scene: Scene): Sitrep | undefined =>
  listSitreps(scene).findLast(({ archived }) => !archived);

export const buildSitrepAddition = (sitrep: Sitrep, id: string, entry: SitrepEntry): object => ({
  [sitrep.id]: buildEntryUpdate(sitrep.journal, id, entry),
});

/** Adds entries, each paired with its id, in one write. Any other `flags` of the scene go in the same write. */
export function addSitrepEntries(
  { id, scene, journal }: Sitrep,
  entries: [string, SitrepEntry][],
  flags: FlagUpdates = {},
): Promise<boolean> {
  return writeFlags(scene, { ...flags, sitreps: { [id]: buildEntriesUpdate(journal, entries) } });
}

/** Lists the ids of the combats that a sitrep has followed. */
export const listFollowedCombatIds = memoized(({ journal }: Sitrep): string[] =>
  journal.entries.flatMap((entry) => ("clock" in entry && entry.clock?.combat) || []),
);

/** Returns whether an earlier sitrep of the scene was fought in this combat. */
export const isUsedCombat = (scene: Scene, combat: Combat): boolean =>
  getSceneRecord(scene).usedCombats.has(idOf(combat)) ||
  listSitreps(scene).some((sitrep) => sitrep.archived && listFollowedCombatIds(sitrep).includes(idOf(combat)));
