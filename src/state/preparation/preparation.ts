import { writeFlags } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import type { Ring } from "../../geometry/plane.js";
import { buildEntryUpdate, type Journal } from "../../storage/journal.js";
import { PREPARATION_JOURNAL, type PreparationEntry } from "../../storage/preparation/entries.js";
import { foldPreparation, type PreparationRecord, type Proposal } from "../../storage/preparation/fold.js";
import type { Job } from "../../storage/works/record.js";
import { memoized } from "../derived.js";
import { readCachedJournal } from "../journal-store.js";
import { reportProblem } from "../problems.js";
import { computeFootprint } from "../works/footprint.js";
import type { SeenWork, Work } from "../works/work.js";

export interface Preparation extends PreparationRecord {
  scene: Scene;
}

interface StoredPreparation {
  journal: Journal<PreparationEntry>;
  record: PreparationRecord | null;
}

const foldStoredPreparation = memoized((journal: Journal<PreparationEntry>): StoredPreparation => ({
  journal,
  record: foldPreparation(journal.entries),
}));

/** Returns null if the preparation's journal cannot be read. */
export function readStoredPreparation(scene: Scene): StoredPreparation | null {
  const journal = readCachedJournal(PREPARATION_JOURNAL, scene, "preparation");
  if (typeof journal !== "string") return foldStoredPreparation(journal);
  reportProblem(`${idOf(scene)}.preparation`, journal, t("Problem.preparation"), scene);
  return null;
}

/**
 * Returns the scene's preparation. A preparation exists from its first deadline or store until it is put away, whether
 * or not the attack has begun.
 */
export function findPreparation(scene: Scene): Preparation | undefined {
  const record = readStoredPreparation(scene)?.record;
  return record && (record.hours !== null || record.stores.size > 0 || record.isKeptOpen)
    ? { ...record, scene }
    : undefined;
}

/** Returns the scene's preparation if it is a lull that has not ended. */
export function findOpenLull(scene: Scene): Preparation | undefined {
  const preparation = findPreparation(scene);
  return preparation?.lull && !preparation.attacked ? preparation : undefined;
}

/** Adds an entry to the preparation's journal. Writes nothing and returns false if the journal cannot be read. */
export async function addPreparationEntry(scene: Scene, id: string, entry: PreparationEntry): Promise<boolean> {
  const journal = readStoredPreparation(scene)?.journal;
  return !!journal && writeFlags(scene, { preparation: buildEntryUpdate(journal, id, entry) });
}

/** Returns the preparation that a work draws on. The enemy's works take none of the squad's hours or stores. */
export const findWorkPreparation = ({ scene, side }: SeenWork): Preparation | undefined =>
  side === "pc" ? findPreparation(scene) : undefined;

/** Returns the lull whose hours are spent on mending a work. */
export const findWorkLull = ({ scene, side }: SeenWork): Preparation | undefined =>
  side === "pc" ? findOpenLull(scene) : undefined;

/**
 * Returns the `prepared` field for a work's entry, which holds the id of the preparation's latest setting. With this
 * field, a test spends hours and a finish spends stores.
 */
export function buildPreparedField(work: Work): { prepared?: string } {
  const prepared = findWorkPreparation(work)?.settings.at(-1);
  return prepared ? { prepared } : {};
}

/**
 * Returns a key that identifies a work among all that the scene has had. The work's id is not enough, because a Region
 * can be built on again.
 */
export const getSpendingKey = (work: string, opened: string): string => `${work}:${opened}`;

/** Returns a key that identifies a job among all that the scene has had. */
export const getJobKey = (work: SeenWork, job: Job): string => [work.id, work.opened, work.jobs.indexOf(job)].join(":");

/**
 * Returns the id of the work that a proposal becomes. The id is the same in every tab, so that two tabs that accept the
 * proposal create one work.
 */
export const getProposedWorkId = (proposal: string): string => computeStableId("proposal", proposal);

export const computeProposalOutline = (scene: Scene, proposal: Proposal): Ring =>
  computeFootprint(scene, proposal.plan, { ...proposal, exact: !!proposal.steps }).ring;

export function listOpenProposals(scene: Scene): Proposal[] {
  const preparation = findPreparation(scene);
  if (!preparation || preparation.attacked) return [];
  // A work is laid out before its proposal is settled, and may have been worked on and deleted since.
  const wasLaid = (work: string): boolean =>
    scene.regions.has(work) || preparation.kept.has(getSpendingKey(work, work));
  return [...preparation.proposals.values()].filter(({ id }) => !wasLaid(getProposedWorkId(id)));
}

/** Sorts works into their order on the board. Those that have not been ranked come last. */
export function sortByPriority<Item extends { id: string }>(works: Item[], ranked: string[]): Item[] {
  const getRank = ({ id }: Item): number => (ranked.includes(id) ? ranked.indexOf(id) : ranked.length);
  return works.toSorted((a, b) => getRank(a) - getRank(b));
}
