// These functions convert Dig In's internal state into the copies that the API returns.
import { idOf } from "../foundry/ids.js";
import { isWall } from "../rules/works/plan.js";
import type { Origin } from "../state/fighting/flanking.js";
import type { OpenRequest } from "../state/requests.js";
import { buildBoard, countShiftsLeft } from "../state/seen/board.js";
import { ANY_GM } from "../state/seen/viewer.js";
import { findKnownTrueZone } from "../state/seen/zones.js";
import { findInPlay } from "../state/sitrep/in-play.js";
import { findCover, getWorkCondition } from "../state/works/cover.js";
import { listOccupants } from "../state/works/occupancy.js";
import type { Work } from "../state/works/work.js";
import { getJobProgress } from "../storage/works/progress.js";
import { findOpenJob, type Job } from "../storage/works/record.js";
import { getWorldCounting } from "../systems/system.js";
import type { PreparationView, ProgressView, ProtectionView, RequestView, SitrepView, WorkView } from "./views.js";

/** Returns null if no work protects the token against that attacker, or against a blast at that point. */
export function buildApiProtection(token: TokenDocument, origin: Origin | undefined): ProtectionView | null {
  const found = findCover(token, origin);
  if (!found) return null;
  const { cover, concealment, awareness, canShoot, position, wear, work, built } = found;
  const oneSided = !origin && isWall(built);
  return { cover, concealment, awareness, canShoot, position, wear, work: work.id, ...(oneSided && { oneSided }) };
}

function buildApiProgress(job: Job): ProgressView {
  const { pool, cost, canFinish, tests } = getJobProgress(job, getWorldCounting());
  return {
    pool,
    dos: cost.dos,
    canFinish,
    tests: tests.map(({ id, who: { token, name }, skill, check, dos }) => ({ id, token, name, skill, check, dos })),
  };
}

export function buildApiWork(work: Work): WorkView {
  const { id, name, side, hidden, plan, built } = work;
  const job = findOpenJob(work);
  return structuredClone({
    id,
    name,
    side,
    hidden,
    plan,
    built,
    condition: getWorkCondition(work),
    progress: job ? buildApiProgress(job) : null,
    occupants: listOccupants(work).map(({ token, slot, position }) => ({ token, place: slot, position })),
    wear: Array.from(work.wear, (wear: number | undefined) => wear ?? 0),
    hazards: [...work.hazards.values()].map(({ id, kind, state }) => ({ id, kind, state })),
  });
}

/** Returns null until a sitrep has started on the scene. */
export function buildApiSitrep(scene: Scene): SitrepView | null {
  const inPlay = findInPlay(scene);
  if (!inPlay) return null;
  const { sitrep, run, round, combat, unrecorded } = inPlay;
  const { score, enemyScore, threshold, rate, held, removed, outcome, rounds } = inPlay.state;
  const { surveyed, handlers, extracted, secured, hp } = inPlay.state;
  const events = run.events.map(({ who, ...event }) => {
    // Each adapter identifies turns in its own way, so `turn` is not part of the API.
    delete event.turn;
    return { ...event, token: who?.token ?? null, name: who?.name ?? null } as SitrepView["events"][number];
  });
  const records = [...run.records.values()].map(({ type, id, round, zones }) => ({
    type,
    id,
    round,
    zones,
    token: null,
    name: null,
  }));
  const { trueZone, ...setup } = run.setup;
  return structuredClone({
    setup: findKnownTrueZone(inPlay) ? { ...setup, trueZone } : setup,
    stakes: sitrep.stakes,
    events: [...events, ...records],
    round,
    combat: combat?.id ?? null,
    unrecorded,
    waves: sitrep.waves.map(({ from, ...wave }) => ({ ...wave, arrived: !!from })),
    ...{ score, enemyScore, threshold, rate, held, removed, outcome, rounds },
    ...{ surveyed, handlers, extracted, secured, hp },
  });
}

/** Returns null if the scene has neither a deadline nor stores. */
export function buildApiPreparation(scene: Scene): PreparationView | null {
  const board = buildBoard(scene, ANY_GM);
  if (!board) return null;
  const { preparation, builders, sites } = board;
  const assignments = sites.flatMap((site) =>
    builders.map(({ character: { key } }) => ({
      work: site.work.id,
      builder: key,
      shifts: countShiftsLeft(board, site, key),
    })),
  );
  return structuredClone({
    hours: preparation.hours,
    attacked: preparation.attacked,
    stores: Object.fromEntries(board.stores.map(({ material, ...figures }) => [material, figures])),
    builders: builders.map(({ character: { key, who }, hours, spent }) => ({
      key,
      token: who.token,
      name: who.name,
      hours: Number.isFinite(hours) ? hours : null,
      spent,
    })),
    works: sites.map(({ work }) => work.id),
    assignments: assignments.filter(({ shifts }) => shifts > 0),
    proposals: board.proposals.map(({ id, user, name, plan, spot, direction }) => ({
      id,
      user,
      name,
      plan,
      spot,
      direction,
    })),
  });
}

export const buildApiRequest = (request: OpenRequest): RequestView => ({
  id: request.id,
  kind: request.kind,
  tokens: request.tokens.map(idOf),
  work: request.kind === "contest" ? null : request.work.id,
  objective: request.kind === "contest" ? request.contest.objective : null,
});
