// This file finds what a scene's works were before the squad began to build and fight.
import { removeBudget } from "../../rules/works/plan.js";
import type { PreparedWork } from "../../storage/defences/snapshot.js";
import type { Stamped } from "../../storage/journal.js";
import { LINKS, type WorkEntry } from "../../storage/works/entries.js";
import { foldWork } from "../../storage/works/fold.js";
import { findOpenJob, type Test, type WorkRecord } from "../../storage/works/record.js";
import {
  findPreparation,
  getProposedWorkId,
  readStoredPreparation,
  sortByPriority,
} from "../preparation/preparation.js";
import { isSinceSetting } from "../preparation/spending.js";
import { canMakeWalls } from "../siege/outlines.js";
import type { Work } from "../works/work.js";
import { listWorks } from "../works/works.js";

/** Entries of these types are part of a work's set-up even once the squad has begun to roll for it. */
const SET_UP_TYPES: WorkEntry["type"][] = ["edit", "trap-weapon", "move", "link", "hazard", "lift"];

/** Entries of these types are part of the set-up only until the first roll. */
const PLANNING_TYPES: WorkEntry["type"][] = ["plan", "abandon", "reopen"];

/** Returns whether a roll or a finish belongs to an earlier preparation than the scene's latest. */
function isOfEarlierPreparation(scene: Scene, { prepared }: { prepared?: string }): boolean {
  const preparation = findPreparation(scene);
  return !!preparation && !!prepared && !isSinceSetting(preparation, preparation.id, prepared);
}

/** Lists the rolls to build a work that count as play. The enemy's works stay as they were built. */
export const listPlayedRolls = ({ scene, side, jobs }: Work): Test[] =>
  side === "pc" ? jobs.flatMap(({ tests }) => tests.filter((test) => !isOfEarlierPreparation(scene, test))) : [];

/**
 * Folds a work's journal without its play. Ruling: what was finished for free before any roll, or in an earlier
 * preparation, is part of the set-up. What a player changed is not.
 */
function foldWithoutPlay(work: Work): WorkRecord {
  if (work.side !== "pc") return work;
  const entries = work.journal.entries.slice(work.journal.entries.findIndex(({ id }) => id === work.opened));
  const firstRollSeq = Math.min(...listPlayedRolls(work).map(({ seq }) => seq));
  const isSetUpFinish = (entry: Stamped<WorkEntry>): boolean =>
    entry.type === "finish" &&
    entry.seq < firstRollSeq &&
    (!!entry.outright || isOfEarlierPreparation(work.scene, entry));
  // Every entry up to the last such finish is kept, because the finish depends on them.
  const lastFinishIndex = Math.max(0, entries.findLastIndex(isSetUpFinish));
  const isSetUp = (entry: Stamped<WorkEntry>): boolean =>
    !("byPlayer" in entry) &&
    (SET_UP_TYPES.includes(entry.type) || (PLANNING_TYPES.includes(entry.type) && entry.seq < firstRollSeq));
  return (
    foldWork(
      work.id,
      entries.filter((entry, index) => index <= lastFinishIndex || isSetUp(entry)),
    ) ?? work
  );
}

export function readPreparedWork(work: Work): PreparedWork {
  const record = foldWithoutPlay(work);
  const { name, side, hidden, built, repeats, tools, art, walls, entrance, trapWeapon } = record;
  // A plan is cut down only because the hours ran short, so the set-up has the whole plan.
  const planned = removeBudget(record.plan);
  return {
    ...{ name, plan: built ?? planned, side, hidden, finished: !!built },
    ...(built && findOpenJob(record) && { upgrade: planned }),
    ...(repeats !== undefined && { repeats }),
    ...(!tools && { tools }),
    ...(!art && { art }),
    ...(canMakeWalls(work) && { walls, entrance }),
    ...(built && work.gate !== "shut" && { gate: work.gate }),
    ...(trapWeapon && { trapWeapon }),
    hazards: [...record.hazards.values()].map(({ kind, u, v, storey, scattered }) => ({
      kind,
      u,
      v,
      storey,
      scattered,
    })),
    links: LINKS.flatMap((link) => [...record.links[link]].map((target) => ({ link, target }))),
  };
}

/** Lists the ids of the works that the players proposed in the scene's latest preparation. */
function listProposedWorkIds(scene: Scene): string[] {
  const { journal, record } = readStoredPreparation(scene) ?? {};
  const entries = journal?.entries ?? [];
  return entries
    .slice(entries.findIndex(({ id }) => id === record?.id))
    .flatMap(({ type, id }) => (type === "propose" ? getProposedWorkId(id) : []));
}

/** Lists the works that the GM prepared, in their order on the board. Those that the players proposed are left out. */
export function listPreparedWorks(scene: Scene): Work[] {
  const proposed = listProposedWorkIds(scene);
  const prepared = listWorks(scene).filter(({ id }) => !proposed.includes(id));
  return sortByPriority(prepared, findPreparation(scene)?.ranked ?? []);
}
