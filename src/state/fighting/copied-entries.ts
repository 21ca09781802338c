// A blast or a search can affect several works, and each work is a separate document. So the event is stored once in
// the scene's journal, and this file copies its effects into the works' journals.
import { writeFlags } from "../../foundry/flags.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { groupBy } from "../../rules/group-by.js";
import { buildEntriesUpdate } from "../../storage/journal.js";
import type { SceneRecord, StoredBlast, StoredSearch } from "../../storage/scene-record.js";
import type { WorkEntry } from "../../storage/works/entries.js";
import { memoized } from "../derived.js";
import { getSceneRecord } from "../scene-journal.js";
import { buildUnseenField } from "../works/unseen-hits.js";
import type { Work } from "../works/work.js";
import { findWork } from "../works/works.js";

/** A copy is an entry for the work that had this id and opening entry when the event happened. */
interface Copy {
  work: string;
  opened: string;
  id: string;
  entry: WorkEntry;
}

/** Returns the copy, followed by the entry that undoes it if its event has been undone. */
function addUndo(copy: Copy, isUndone: boolean): Copy[] {
  const { id, entry } = copy;
  const undo: WorkEntry = entry.type === "hit" ? { type: "strike", hit: id } : { type: "undo-action", action: id };
  return isUndone ? [copy, { ...copy, id: computeStableId("undo", id), entry: undo }] : [copy];
}

/** Returns the id that a blast's blow has in a work's journal. `index` is its position among the blast's blows. */
export const getBlastBlowId = (blast: string, index: number): string => computeStableId(blast, "blow", index);

function listBlastCopies({ id: blast, caught, damage, blows = [] }: StoredBlast): Copy[] {
  const hits = caught.flatMap(({ who, slot, hit, result }, index): Copy[] => {
    if (!slot) return [];
    const entry: WorkEntry = { type: "hit", who, place: slot.place, hit, result, blast, ...buildUnseenField(who) };
    return [{ ...slot, id: computeStableId(blast, index), entry }];
  });
  return [
    ...hits,
    ...blows.map(({ work, opened, target, lost }, index): Copy => {
      return { work, opened, id: getBlastBlowId(blast, index), entry: { type: "blow", target, damage, lost, blast } };
    }),
  ];
}

const listSearchCopies = ({ id, who, found }: StoredSearch): Copy[] =>
  found.map(({ work, opened, hazard }) => ({
    work,
    opened,
    id: computeStableId(id, hazard),
    entry: { type: "find", who, hazard },
  }));

const getCopiesByWork = memoized(
  ({ blasts, undoneBlasts, searches, undoneSearches }: SceneRecord): Map<string, Copy[]> =>
    groupBy(
      [
        ...blasts.flatMap((blast) =>
          listBlastCopies(blast).flatMap((copy) => addUndo(copy, undoneBlasts.has(blast.id))),
        ),
        ...searches.flatMap((search) =>
          listSearchCopies(search).flatMap((copy) => addUndo(copy, undoneSearches.has(search.id))),
        ),
      ],
      ({ work }) => work,
    ),
);

function listMissingEntries({ journal, opened }: Work, copies: Copy[]): [string, WorkEntry][] {
  const stored = new Set(journal.entries.map(idOf));
  return copies.filter((copy) => copy.opened === opened && !stored.has(copy.id)).map(({ id, entry }) => [id, entry]);
}

/** Adds the copies that are missing, so running this again completes what a GM who disconnected left half done. */
export async function copyEntriesToWorks(scene: Scene, only?: string): Promise<void> {
  for (const [id, copies] of getCopiesByWork(getSceneRecord(scene))) {
    if (only && id !== only) continue;
    // The work is looked up here, because it may have changed while the previous work was being written.
    const work = findWork(scene, id);
    const missing = work ? listMissingEntries(work, copies) : [];
    if (work && missing.length > 0) await writeFlags(work.region, { work: buildEntriesUpdate(work.journal, missing) });
  }
}
