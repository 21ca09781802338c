// A blast, a volley or a search can affect several works, and each work is a separate document. So the event is stored
// once in the scene's journal, and this file copies its effects into the works' journals.
import { computeStableId, idOf } from "../../foundry/ids.js";
import { clamp, sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import type { SceneRecord, StoredBlast, StoredSearch, StoredVolley } from "../../storage/scene-record.js";
import { LARGEST_STORED } from "../../storage/values.js";
import type { WorkEntry } from "../../storage/works/entries.js";
import { memoized } from "../derived.js";
import { getSceneRecord, readSceneJournal, wasEverInSceneJournal } from "../scene-journal.js";
import { buildUnseenField } from "../works/unseen-hits.js";
import type { Work } from "../works/work.js";
import { addWorkEntries, findWork, listWorksOrOne } from "../works/works.js";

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
export const getBlastBlowId = ({ id, seq }: StoredBlast, index: number): string => computeStableId(id, seq, index);

function listBlastCopies(stored: StoredBlast): Copy[] {
  const { id: blast, seq, caught, damage, blows = [] } = stored;
  const hits = caught.flatMap(({ who, slot, hit, result }, index): Copy[] => {
    if (!slot) return [];
    const entry: WorkEntry = { type: "hit", who, place: slot.place, hit, result, blast, ...buildUnseenField(who) };
    return [{ ...slot, id: computeStableId(blast, index), entry }];
  });
  return [
    ...hits,
    ...blows.map(({ work, opened, target, lost }, index): Copy => {
      const entry: WorkEntry = { type: "blow", target, damage, lost, source: { id: blast, seq } };
      return { work, opened, id: getBlastBlowId(stored, index), entry };
    }),
  ];
}

/** Returns the id that a volley's attacks on a section have in that work's journal, where they are one blow. */
export const getVolleyBlowId = ({ id, seq }: StoredVolley): string => computeStableId(id, seq, "section");

function listVolleyBlowCopies(volley: StoredVolley): Copy[] {
  const { id, seq, section } = volley;
  if (!section) return [];
  const { work, opened, target, blows } = section;
  const sumWithinLimit = (figures: number[]): number => clamp(sum(figures), 0, LARGEST_STORED);
  const damage = sumWithinLimit(blows.flatMap(({ damageDice }) => damageDice.map(({ total }) => total)));
  const lost = sumWithinLimit(blows.map((blow) => blow.lost));
  return [
    { work, opened, id: getVolleyBlowId(volley), entry: { type: "blow", target, damage, lost, source: { id, seq } } },
  ];
}

/** Only the hits that change a work are copied, because a long fight's volleys would otherwise fill its journal. */
const listVolleyHitCopies = memoized(({ id, seq, targets }: StoredVolley): Copy[] =>
  targets.flatMap(({ who, shots }) =>
    shots.flatMap(({ slot, damage }, index): Copy[] => {
      if (!slot || !damage || (damage.result.wear === 0 && !damage.result.ablated)) return [];
      const entry: WorkEntry = {
        type: "hit",
        who,
        place: slot.place,
        ...damage,
        source: { id, seq },
        ...buildUnseenField(who),
      };
      return [{ ...slot, id: computeStableId(id, seq, who.token ?? "", index), entry }];
    }),
  ),
);

const listSearchCopies = ({ id, seq, who, found }: StoredSearch): Copy[] =>
  found.map(({ work, opened, hazard }) => ({
    work,
    opened,
    id: computeStableId(id, seq, hazard),
    entry: { type: "find", who, hazard, source: { id, seq } },
  }));

const getCopiesByWork = memoized(
  ({ blasts, undoneBlasts, volleys, undoneVolleys, searches, undoneSearches }: SceneRecord): Map<string, Copy[]> =>
    groupBy(
      [
        ...blasts.flatMap((blast) =>
          listBlastCopies(blast).flatMap((copy) => addUndo(copy, undoneBlasts.has(blast.id))),
        ),
        ...volleys.flatMap((volley) =>
          [...listVolleyHitCopies(volley), ...listVolleyBlowCopies(volley)].flatMap((copy) =>
            addUndo(copy, undoneVolleys.has(volley.id)),
          ),
        ),
        ...searches.flatMap((search) =>
          listSearchCopies(search).flatMap((copy) => addUndo(copy, undoneSearches.has(search.id))),
        ),
      ],
      ({ work }) => work,
    ),
);

const listCopiedActions = memoized(({ journal }: Work): { id: string; source: { id: string; seq: number } }[] =>
  journal.entries
    .map((entry) => ("source" in entry && entry.source ? { id: entry.id, source: entry.source } : null))
    .filter((copied) => !!copied),
);

/**
 * Lists the entries that undo a work's stray copies. A tab can copy an entry that is then withdrawn, because it lost a
 * race. A copy whose source was never on this scene came with a pasted work, and stays.
 */
function listUndosOfStrays(work: Work, { blasts, volleys, searches }: SceneRecord): Pick<Copy, "id" | "entry">[] {
  const isStray = ({ id, seq }: { id: string; seq: number }): boolean =>
    ![blasts, volleys, searches].some((sources) => sources.some((source) => source.id === id && source.seq === seq)) &&
    wasEverInSceneJournal(work.scene, id);
  return listCopiedActions(work)
    .filter(({ source }) => isStray(source))
    .map(({ id }) => ({ id: computeStableId("undo", id), entry: { type: "undo-action", action: id } }));
}

function listMissingEntries(work: Work): [string, WorkEntry][] {
  const record = getSceneRecord(work.scene);
  const copies = getCopiesByWork(record).get(work.id) ?? [];
  const wanted = [...listUndosOfStrays(work, record), ...copies.filter(({ opened }) => opened === work.opened)];
  const stored = new Set(wanted.length > 0 ? work.journal.entries.map(idOf) : []);
  return wanted.filter(({ id }) => !stored.has(id)).map(({ id, entry }) => [id, entry]);
}

/** Adds the copies that are missing, so running this again completes what a GM who disconnected left half done. */
export async function copyEntriesToWorks(scene: Scene, only?: string): Promise<void> {
  if (!readSceneJournal(scene)) return;
  for (const { id } of listWorksOrOne(scene, only)) {
    // The work is looked up here, because it may have changed while the previous work was being written.
    const work = findWork(scene, id);
    const missing = work ? listMissingEntries(work) : [];
    if (work && missing.length > 0) await addWorkEntries(work, missing);
  }
}
