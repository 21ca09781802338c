// This file computes the hours and stores that have been spent. They come from the works' own journals, so that a test
// and its hours, or a finish and its sandbags, are one write and cannot get out of step.
import * as v from "valibot";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { sum } from "../../rules/arithmetic.js";
import { uniqueBy } from "../../rules/group-by.js";
import type { Stores } from "../../rules/preparation/stores.js";
import { countMaterial, type Materials } from "../../rules/works/materials.js";
import { Spending } from "../../storage/preparation/entries.js";
import { computeJobCost } from "../../storage/works/progress.js";
import type { WorkRecord } from "../../storage/works/record.js";
import { derived } from "../derived.js";
import { listWorksWithDemolished } from "../works/works.js";
import { addPreparationEntry, getSpendingKey, type Preparation, readStoredPreparation } from "./preparation.js";

type SpendingWork = WorkRecord & { id: string };

const getWorkSpendingKey = ({ id, opened }: SpendingWork): string => getSpendingKey(id, opened);

function computeWorkSpending(work: SpendingWork): Spending {
  const secret = work.hidden || work.side !== "pc";
  const mends = work.actions.flatMap((action) =>
    action.type === "mend" && action.prepared ? { ...action, prepared: action.prepared } : [],
  );
  return {
    shifts: [
      ...work.jobs.flatMap((job) => {
        const { hours } = computeJobCost(job);
        return job.tests.flatMap(({ id, prepared, builder, who }) =>
          prepared ? { id, prepared, builder, token: who.token, hours, secret } : [],
        );
      }),
      ...mends.flatMap(({ id, prepared, shift, who }) =>
        shift ? { id, prepared, ...shift, token: who.token, secret } : [],
      ),
    ],
    draws: [
      ...work.jobs.flatMap((job) =>
        job.finish && !job.outright ? { ...job.finish, materials: computeJobCost(job).materials, secret } : [],
      ),
      ...mends.map(({ id, prepared, materials }) => ({ id, prepared, materials, secret })),
    ],
  };
}

/** Drops items with a repeated id, which occur because a pasted copy of a work has its original's entries. */
const dropDuplicates = <Item extends { id: string }>(items: Item[]): Item[] => uniqueBy(items, idOf);

function computeSceneSpending(scene: Scene, kept: Preparation["kept"]): Spending {
  const standing = listWorksWithDemolished(scene).map(
    (work) => [getWorkSpendingKey(work), computeWorkSpending(work)] as const,
  );
  const all = [...new Map([...kept, ...standing]).values()];
  return {
    shifts: dropDuplicates(all.flatMap(({ shifts }) => shifts)),
    draws: dropDuplicates(all.flatMap(({ draws }) => draws)),
  };
}

const getSceneSpending = derived((scene, kept) => [listWorksWithDemolished(scene), kept], computeSceneSpending);

const getSpending = ({ scene, kept }: Preparation): Spending => getSceneSpending(scene, kept);

/** Returns whether an entry with this `prepared` field was made after the setting with the id `since`. */
export const isSinceSetting = ({ settings }: Preparation, since: string, prepared: string | undefined): boolean =>
  settings.indexOf(prepared ?? "") >= settings.indexOf(since);

/** The totals depend on who views them: a player's totals leave out secret spending. */
interface SpendingViewer {
  isGM: boolean;
}

/** Returns the hours spent in this preparation, keyed by builder. */
export function computeHoursSpent(preparation: Preparation, { isGM }: SpendingViewer): Map<string, number> {
  const spent = new Map<string, number>();
  for (const { builder, hours, prepared, secret } of getSpending(preparation).shifts) {
    const counts = (isGM || !secret) && isSinceSetting(preparation, preparation.id, prepared);
    if (counts) spent.set(builder, (spent.get(builder) ?? 0) + hours);
  }
  return spent;
}

/** Returns the hours that a builder has in all, or Infinity if there is no deadline. */
export const getHoursGiven = ({ allowed, hours }: Preparation, builder: string): number =>
  allowed.get(builder) ?? hours ?? Infinity;

/** Returns a builder's remaining hours, which are negative if the GM has overruled the deadline. */
export const computeHoursLeft = (preparation: Preparation, builder: string, viewer: SpendingViewer): number =>
  getHoursGiven(preparation, builder) - (computeHoursSpent(preparation, viewer).get(builder) ?? 0);

function subtractDraws(preparation: Preparation, draws: Spending["draws"]): Materials {
  const left: Materials = {};
  for (const [material, { count, since }] of preparation.stores) {
    const later = draws.filter(({ prepared }) => isSinceSetting(preparation, since, prepared));
    left[material] = count - sum(later.map(({ materials }) => countMaterial(materials, material)));
  }
  return left;
}

export const computeStoresLeft = (preparation: Preparation, { isGM }: SpendingViewer): Stores =>
  subtractDraws(
    preparation,
    getSpending(preparation).draws.filter(({ secret }) => isGM || !secret),
  );

/** Returns what would be in store if nothing had been drawn in this preparation. */
export const computeStoresAtStart = (preparation: Preparation): Materials =>
  subtractDraws(
    preparation,
    getSpending(preparation).draws.filter(({ prepared }) => !isSinceSetting(preparation, preparation.id, prepared)),
  );

/** Ruling: the squad waits out its whole deadline, and any further time that the GM let someone work. */
export const computeHoursPassed = (preparation: Preparation): number =>
  Math.max(
    preparation.attacked ? (preparation.hours ?? 0) : 0,
    ...computeHoursSpent(preparation, { isGM: true }).values(),
  );

/**
 * Stores what a work has spent in the preparation's journal, so that the spending outlasts the work's own journal.
 * `seq` is the sequence number that the work's journal has reached.
 */
export async function storeSpending(scene: Scene, work: SpendingWork, seq: number): Promise<void> {
  const kept = readStoredPreparation(scene)?.record?.kept;
  const key = getWorkSpendingKey(work);
  const spending = computeWorkSpending(work);
  const stored = kept?.get(key) ?? { shifts: [], draws: [] };
  const serialize = (value: Spending): string => JSON.stringify(v.parse(Spending, value));
  if (!kept || serialize(stored) === serialize(spending)) return;
  await addPreparationEntry(scene, computeStableId("kept", key, seq), { type: "kept", work: key, spending });
}
