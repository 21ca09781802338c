// What macros and other modules may call, at `game.modules.get("dig-in").api`. All that it returns is a copy.
// docs/api.md promises each name and field here to every later release: add to them, but never rename or remove one.
import * as v from "valibot";
import { send } from "./commands/transport/send.js";
import { idOf } from "./foundry/ids.js";
import type { Point } from "./geometry/plane.js";
import type { ZoneRole } from "./rules/sitrep/presets.js";
import type { Material } from "./rules/works/blueprint.js";
import { isWall } from "./rules/works/plan.js";
import type { Origin } from "./state/fighting/flanking.js";
import { library } from "./state/library.js";
import { openRequests, type OpenRequest } from "./state/requests.js";
import { boardOf, shiftsAt } from "./state/seen/board.js";
import { ANY_GM } from "./state/seen/viewer.js";
import { knownTrueZone } from "./state/seen/zones.js";
import { inPlayOn } from "./state/sitrep/in-play.js";
import { zonesOf } from "./state/sitrep/zones.js";
import { conditionOf, coverOf, type Condition } from "./state/works/cover.js";
import { occupantsOf } from "./state/works/occupancy.js";
import type { Work } from "./state/works/work.js";
import { worksOf } from "./state/works/works.js";
import type { Library } from "./storage/library.js";
import type { Proposal } from "./storage/preparation/fold.js";
import { PointSchema } from "./storage/values.js";
import { progressOf } from "./storage/works/progress.js";
import { openJob, type Hazard, type Job } from "./storage/works/record.js";
import { registerSystem } from "./systems/active.js";
import { counting } from "./systems/system.js";
import { openTool, WINDOWS } from "./ui/entry-points/scene-controls.js";
import * as rules from "./rules/index.js";

export interface ProtectionView extends rules.Protection {
  position: rules.Position;
  wear: number;
  work: string;
  /** It is a wall's, and no attacker was given: it counts only against attacks from across the wall. */
  oneSided?: true;
}

export interface ProgressView {
  pool: number;
  /** The cost. */
  dos: number;
  canFinish: boolean;
  tests: { id: string; token: string | null; name: string; skill: rules.Skill; check: rules.Check; dos: number }[];
}

export interface WorkView {
  /** Also its Region's. */
  id: string;
  name: string;
  side: rules.Side;
  hidden: boolean;
  /** What is being built, or else what stands. */
  plan: rules.Plan;
  built: rules.Plan | null;
  condition: Condition;
  progress: ProgressView | null;
  /** In order of arrival. `place` is the number of a slot, and null for one who waits. */
  occupants: { token: string; place: number | null; position: rules.Position }[];
  /** By slot. */
  wear: number[];
  hazards: Pick<Hazard, "id" | "kind" | "state">[];
}

type State = Pick<
  rules.SitrepState,
  | "score"
  | "enemyScore"
  | "threshold"
  | "rate"
  | "held"
  | "removed"
  | "outcome"
  | "rounds"
  | "surveyed"
  | "handlers"
  | "extracted"
  | "secured"
  | "hp"
>;

export interface SitrepView extends State {
  setup: rules.Setup;
  stakes: string;
  /** `token` and `name` are those of whoever acted, and null for the GM's own events. */
  events: (rules.SitrepEvent & { id: string; token: string | null; name: string | null })[];
  round: number;
  combat: string | null;
  /** The round that has ended and waits for its record of presence. */
  unrecorded: number | null;
  waves: { id: string; round: number; zone: string | null; tokens: string[]; arrived: boolean }[];
}

export interface ZoneView {
  /** Also its Region's. */
  id: string;
  name: string;
  role: ZoneRole;
}

export interface RequestView {
  id: string;
  kind: OpenRequest["kind"];
  /** Whose roll is still wanted. */
  tokens: string[];
  /** A contest has an objective, and every other kind a work. */
  work: string | null;
  objective: string | null;
}

export interface PreparationView {
  /** Null without a deadline. */
  hours: number | null;
  attacked: boolean;
  /** Those that are counted. */
  stores: Partial<Record<Material, { left: number; claimed: number }>>;
  builders: { key: string; token: string | null; name: string; hours: number | null; spent: number }[];
  /** The ids of the squad's works that are being built, in order of priority. */
  works: string[];
  assignments: { work: string; builder: string; shifts: number }[];
  proposals: Pick<Proposal, "id" | "user" | "name" | "plan" | "spot" | "direction">[];
}

type AnyToken = TokenDocument | { document: TokenDocument };

/** A macro's `token` is the one on the canvas, so that is as good as its document. */
function tokenFrom(given: unknown): TokenDocument {
  const token = given instanceof TokenDocument ? given : (given as { document?: unknown } | undefined)?.document;
  if (token instanceof TokenDocument) return token;
  throw new TypeError("Dig In expected a Token or a TokenDocument.");
}

function sceneFrom(given: unknown): Scene {
  if (given instanceof Scene) return given;
  throw new TypeError("Dig In expected a Scene.");
}

/** A canvas token has an `x` and a `y` too. */
function originFrom(given: AnyToken | Point): Origin {
  const isPoint = !(given instanceof TokenDocument) && v.is(PointSchema, given) && !("document" in given);
  return isPoint ? given : tokenFrom(given);
}

/** Null where the works give nothing against that attacker, or against a blast at that point. */
function protectionOf(token: AnyToken, attacker?: AnyToken | Point | null): ProtectionView | null {
  const found = coverOf(tokenFrom(token), attacker ? originFrom(attacker) : undefined);
  if (!found) return null;
  const { cover, concealment, awareness, canShoot, position, wear, work, built } = found;
  const oneSided = !attacker && isWall(built);
  return { cover, concealment, awareness, canShoot, position, wear, work: work.id, ...(oneSided && { oneSided }) };
}

function progressView(job: Job): ProgressView {
  const { pool, cost, canFinish, tests } = progressOf(job, counting());
  return {
    pool,
    dos: cost.dos,
    canFinish,
    tests: tests.map(({ id, who: { token, name }, skill, check, dos }) => ({ id, token, name, skill, check, dos })),
  };
}

function workView(work: Work): WorkView {
  const { id, name, side, hidden, plan, built } = work;
  const job = openJob(work);
  return structuredClone({
    id,
    name,
    side,
    hidden,
    plan,
    built,
    condition: conditionOf(work),
    progress: job ? progressView(job) : null,
    occupants: occupantsOf(work).map(({ token, slot, position }) => ({ token, place: slot, position })),
    wear: Array.from(work.wear, (wear: number | undefined) => wear ?? 0),
    hazards: [...work.hazards.values()].map(({ id, kind, state }) => ({ id, kind, state })),
  });
}

/** Null until one has started. */
function sitrepOf(scene: Scene): SitrepView | null {
  const inPlay = inPlayOn(sceneFrom(scene));
  if (!inPlay) return null;
  const { sitrep, run, round, combat, unrecorded } = inPlay;
  const { score, enemyScore, threshold, rate, held, removed, outcome, rounds } = inPlay.state;
  const { surveyed, handlers, extracted, secured, hp } = inPlay.state;
  const events = run.events.map(({ who, ...event }) => {
    // How turns are told apart is the adapter's affair, and no promise.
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
    setup: knownTrueZone(inPlay) ? { ...setup, trueZone } : setup,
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

/** Null without a deadline or stores. */
function preparationOf(scene: Scene): PreparationView | null {
  const board = boardOf(sceneFrom(scene), ANY_GM);
  if (!board) return null;
  const { preparation, builders, sites } = board;
  const assignments = sites.flatMap((site) =>
    builders.map(({ character: { key } }) => ({
      work: site.work.id,
      builder: key,
      shifts: shiftsAt(board, site, key),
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

const requestView = (request: OpenRequest): RequestView => ({
  id: request.id,
  kind: request.kind,
  tokens: request.tokens.map(idOf),
  work: request.kind === "contest" ? null : request.work.id,
  objective: request.kind === "contest" ? request.contest.objective : null,
});

/** Each reading of a table gives a new copy, so that no macro can change the rules that are played by. */
const offeredRules = Object.defineProperties(
  {} as typeof rules,
  Object.fromEntries(
    Object.entries(rules).map(([name, value]) => [
      name,
      { enumerable: true, get: () => (typeof value === "function" ? value : structuredClone(value)) },
    ]),
  ),
);

export const api = {
  rules: offeredRules,
  protectionOf,
  worksOf: (scene: Scene): WorkView[] => worksOf(sceneFrom(scene)).map(workView),
  sitrepOf,
  preparationOf,
  zonesOf: (scene: Scene): ZoneView[] =>
    zonesOf(sceneFrom(scene)).map(({ id, region, role }) => ({ id, name: region.name, role })),
  library: (): Library => structuredClone(library()),
  requestsOf: (scene: Scene): RequestView[] => openRequests(sceneFrom(scene)).map(requestView),
  send,
  registerSystem,
  open(name: keyof typeof WINDOWS): void {
    if (!Object.hasOwn(WINDOWS, name)) throw new TypeError(`Dig In can open: ${Object.keys(WINDOWS).join(", ")}.`);
    openTool(name);
  },
};

export type Api = typeof api;
