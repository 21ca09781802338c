// These functions convert what the user may know of a scene into the data that the API returns.
import { idOf } from "../foundry/ids.js";
import type { Setup } from "../rules/sitrep/setup.js";
import type { Headcounts } from "../rules/sitrep/sides.js";
import type { Origin } from "../state/fighting/flanking.js";
import { isGate } from "../state/fighting/sections.js";
import type { OpenRequest } from "../state/requests.js";
import { buildBoard, countShiftsLeft } from "../state/seen/board.js";
import { findSeenCover, mayKnowCoverOf } from "../state/seen/cover.js";
import { listHazardStates } from "../state/seen/hazards.js";
import { formatCharacterName, formatWhoName, seesDiceOf } from "../state/seen/names.js";
import { listKnownBreakables } from "../state/seen/siege.js";
import { findSeenInPlay, listSeenEvents, listSeenHandlers, listSeenObjectives } from "../state/seen/sitrep.js";
import { findOwnToken } from "../state/seen/tokens.js";
import { listSeenDueWaves, listSeenWaves } from "../state/seen/waves.js";
import { getSeenDamage, knowsWork, listSeenOccupants } from "../state/seen/works.js";
import { findKnownTrueZone } from "../state/seen/zones.js";
import type { SeenInPlay } from "../state/sitrep/sitrep.js";
import { measureStrength } from "../state/sitrep/waves.js";
import { getWorkCondition } from "../state/works/cover.js";
import type { SeenWork } from "../state/works/work.js";
import type { Who } from "../storage/requests.js";
import { listWaveTokenIds, type Wave } from "../storage/sitrep/record.js";
import { getJobProgress } from "../storage/works/progress.js";
import { findOpenJob, type Job } from "../storage/works/record.js";
import { getWorldCounting } from "../systems/system.js";
import type {
  PreparationView,
  ProgressView,
  ProtectionView,
  RequestView,
  SitrepView,
  WaveView,
  WorkView,
} from "./views.js";

/** Returns null if no work protects the token against that attacker, or against a blast at that point. */
export function buildApiProtection(token: TokenDocument, origin: Origin | undefined): ProtectionView | null {
  const found = mayKnowCoverOf(token) && findSeenCover(token, origin);
  if (!found) return null;
  const { cover, concealment, awareness, canShoot, position, wear, work, directional } = found;
  const oneSided = !origin && directional;
  return {
    cover,
    concealment,
    awareness,
    canShoot,
    position,
    wear,
    work: work?.id ?? null,
    ...(oneSided && { oneSided }),
  };
}

/** A token that was hidden as it acted is identified only to the GM and its owners. */
function identify(scene: Scene, who: Who): { token: string | null; name: string } {
  const isKnown = !who.hidden || game.user.isGM || !!findOwnToken(scene, who.token ?? "");
  return { token: isKnown ? who.token : null, name: formatWhoName(scene, who) };
}

function buildApiProgress(scene: Scene, job: Job): ProgressView {
  const { pool, cost, canFinish, tests } = getJobProgress(job, getWorldCounting());
  return {
    pool,
    dos: cost.dos,
    canFinish,
    tests: tests.map((test) => ({
      id: test.id,
      ...identify(scene, test.who),
      ...(seesDiceOf(scene, test) ? { skill: test.skill, check: test.check } : { skill: null, check: null }),
      dos: test.dos,
    })),
  };
}

export function buildApiWork(work: SeenWork): WorkView {
  const { id, name, side, hidden, plan, built } = work;
  const job = findOpenJob(work);
  return {
    id,
    name,
    side,
    hidden,
    plan,
    built,
    condition: getWorkCondition(work),
    progress: job ? buildApiProgress(work.scene, job) : null,
    occupants: listSeenOccupants(work).map(({ token, slot, position }) => ({
      token: idOf(token),
      place: slot,
      position,
    })),
    wear: Array.from(getSeenDamage(work).wear, (wear: number | undefined) => wear ?? 0),
    hazards: listHazardStates(work),
    sections: listKnownBreakables(work).flatMap(({ at: { x, y }, known }) =>
      known ? { x, y, hp: known.hp, maxHp: known.maxHp } : [],
    ),
    walls: work.walls,
    gate: isGate(work) ? work.gate : null,
  };
}

function listApiEvents(inPlay: SeenInPlay): SitrepView["events"] {
  const { sitrep, run } = inPlay;
  const nobody = { token: null, name: null };
  const objectives = listSeenObjectives(inPlay);
  const keepSeenZones = (zones: Headcounts): Headcounts =>
    Object.fromEntries(Object.entries(zones).filter(([id]) => objectives.includes(id)));
  const events = listSeenEvents(inPlay).map(({ who, ...event }) => {
    // Each adapter identifies turns in its own way, so `turn` is not part of the API.
    delete event.turn;
    return { ...event, ...(who ? identify(sitrep.scene, who) : nobody) } as SitrepView["events"][number];
  });
  return [
    ...events,
    ...[...run.records.values()].map(({ type, id, round, zones }) => ({
      type,
      id,
      round,
      zones: keepSeenZones(zones),
      ...nobody,
    })),
  ];
}

function buildApiWave(inPlay: SeenInPlay, wave: Wave): WaveView {
  const { id, name = null, round, zone, actors, every = null, afterLoss = null, from } = wave;
  const tokens = listWaveTokenIds(wave);
  return {
    ...{ id, name, round, zone, tokens, actors, every, afterLoss },
    arrived: !!from,
    due: listSeenDueWaves(inPlay).includes(wave),
    standing: from && measureStrength(inPlay.sitrep.scene, tokens).standing.length,
  };
}

/** Returns null until a sitrep has started on the scene. */
export function buildApiSitrep(scene: Scene): SitrepView | null {
  const inPlay = findSeenInPlay(scene);
  if (!inPlay) return null;
  const { sitrep, run, round, combat, unrecorded, state } = inPlay;
  const { score, enemyScore, threshold, rate, outcome, surveyed, extracted, secured, hp } = state;
  const objectives = listSeenObjectives(inPlay);
  const keepSeen = (ids: string[]): string[] => ids.filter((id) => objectives.includes(id));
  const trueZone = findKnownTrueZone(inPlay);
  const setup: Setup = { ...run.setup, objectives, trueZone };
  if (!trueZone) delete setup.trueZone;
  return {
    setup,
    stakes: sitrep.stakes,
    events: listApiEvents(inPlay),
    round,
    combat: combat?.id ?? null,
    unrecorded,
    waves: listSeenWaves(scene).map((wave) => buildApiWave(inPlay, wave)),
    held: keepSeen(state.held),
    removed: keepSeen(state.removed),
    rounds: state.rounds.map((scored) => ({ ...scored, held: keepSeen(scored.held) })),
    handlers: listSeenHandlers(inPlay),
    ...{ score, enemyScore, threshold, rate, outcome, surveyed, extracted, secured, hp },
  };
}

/** Returns null if the scene has neither a deadline nor stores. */
export function buildApiPreparation(scene: Scene): PreparationView | null {
  const board = buildBoard(scene);
  if (!board) return null;
  const { preparation, builders, sites } = board;
  const assignments = sites.flatMap((site) =>
    builders.map(({ character: { key } }) => ({
      work: site.work.id,
      builder: key,
      shifts: countShiftsLeft(board, site, key),
    })),
  );
  return {
    hours: preparation.hours,
    attacked: preparation.attacked,
    lull: !!preparation.lull,
    stores: Object.fromEntries(board.stores.map(({ material, ...figures }) => [material, figures])),
    builders: builders.map(({ character, crew, hours, spent }) => ({
      key: character.key,
      crew,
      token: character.who.token,
      name: formatCharacterName(character),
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
  };
}

export const buildApiRequest = (request: OpenRequest): RequestView => ({
  id: request.id,
  kind: request.kind,
  tokens: request.tokens.map(idOf),
  work: "work" in request && knowsWork(request.work) ? request.work.id : null,
  objective: request.kind === "contest" ? request.contest.objective : null,
});
