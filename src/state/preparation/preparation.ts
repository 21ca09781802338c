import { writeFlags } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { idOf, stableId } from "../../foundry/ids.js";
import type { Ring } from "../../geometry/plane.js";
import { addition, type Journal } from "../../storage/journal.js";
import { PREPARATION_JOURNAL, type PreparationEntry } from "../../storage/preparation/entries.js";
import { foldPreparation, type PreparationRecord, type Proposal } from "../../storage/preparation/fold.js";
import type { Job } from "../../storage/works/record.js";
import { memoized } from "../derived.js";
import { journalAt } from "../journal-store.js";
import { reportProblem } from "../problems.js";
import { layOut } from "../works/footprint.js";
import type { SeenWork, Work } from "../works/work.js";

export interface Preparation extends PreparationRecord {
  scene: Scene;
}

interface Read {
  journal: Journal<PreparationEntry>;
  record: PreparationRecord | null;
}

const withRecord = memoized((journal: Journal<PreparationEntry>): Read => ({
  journal,
  record: foldPreparation(journal.entries),
}));

/** Returns null if the preparation's journal cannot be read. */
export function storedPreparation(scene: Scene): Read | null {
  const journal = journalAt(PREPARATION_JOURNAL, scene, "preparation");
  if (typeof journal !== "string") return withRecord(journal);
  reportProblem(`${idOf(scene)}.preparation`, journal, t("Problem.preparation"), scene);
  return null;
}

/**
 * Returns the scene's preparation. A preparation exists for as long as the scene has a deadline or a store, whether or
 * not the attack has begun.
 */
export function preparationOn(scene: Scene): Preparation | undefined {
  const record = storedPreparation(scene)?.record;
  return record && (record.hours !== null || record.stores.size > 0) ? { ...record, scene } : undefined;
}

/** Adds an entry to the preparation's journal. Writes nothing and returns false if the journal cannot be read. */
export async function addToPreparation(scene: Scene, id: string, entry: PreparationEntry): Promise<boolean> {
  const journal = storedPreparation(scene)?.journal;
  return !!journal && writeFlags(scene, { preparation: addition(journal, id, entry) });
}

/** Returns the preparation that a work draws on. The enemy's works take none of the squad's hours or stores. */
export const preparationFor = ({ scene, side }: SeenWork): Preparation | undefined =>
  side === "pc" ? preparationOn(scene) : undefined;

/**
 * Returns the `prepared` field for a work's entry, which holds the id of the preparation's latest setting. With this
 * field, a test spends hours and a finish spends stores.
 */
export function preparedNote(work: Work): { prepared?: string } {
  const prepared = preparationFor(work)?.settings.at(-1);
  return prepared ? { prepared } : {};
}

/**
 * Returns a key that identifies a work among all that the scene has had. The work's id is not enough, because a Region
 * can be built on again.
 */
export const spendingKey = (work: string, opened: string): string => `${work}:${opened}`;

/** Returns a key that identifies a job among all that the scene has had. */
export const jobKey = (work: SeenWork, job: Job): string => [work.id, work.opened, work.jobs.indexOf(job)].join(":");

/**
 * Returns the id of the work that a proposal becomes. The id is the same in every tab, so that two tabs that accept the
 * proposal create one work.
 */
export const workIdOf = (proposal: string): string => stableId("proposal", proposal);

export const outlineOfProposal = (scene: Scene, proposal: Proposal): Ring =>
  layOut(scene, proposal.plan, { ...proposal, exact: !!proposal.steps }).ring;

export function proposalsOn(scene: Scene): Proposal[] {
  const preparation = preparationOn(scene);
  if (!preparation || preparation.attacked) return [];
  // A work is laid out before its proposal is settled, and may have been worked on and deleted since.
  const wasLaid = (work: string): boolean => scene.regions.has(work) || preparation.kept.has(spendingKey(work, work));
  return [...preparation.proposals.values()].filter(({ id }) => !wasLaid(workIdOf(id)));
}
