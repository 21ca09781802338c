// This file defines the record that a work's journal is folded into, and the questions that are asked of it.
import type { Counting } from "../../rules/dice/model.js";
import type { Check } from "../../rules/dice/models.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import type { GateState } from "../../rules/siege/actions.js";
import { isPartialPlan, type Plan, removeBudget } from "../../rules/works/plan.js";
import type { Position } from "../../rules/works/protection.js";
import type { Stamped } from "../journal.js";
import type { Request, Who } from "../requests.js";
import type { Link, WorkEntry, WorkSwitches } from "./entries.js";

export type WorkEntryOf<Type> = Stamped<Extract<WorkEntry, { type: Type }>>;

/** A test's `earlier` lists the checks that it had before each re-roll or correction. */
export type Test = WorkEntryOf<"test"> & { earlier: Check[] };

export type HitTaken = WorkEntryOf<"hit">;

export type Breach = WorkEntryOf<"breach">;

export type Hazard = WorkEntryOf<"hazard"> & {
  /** A trap that a search has `found` is still armed. One that was `noticed` in passing can be stepped over. */
  state: "set" | "found" | "noticed" | "spent" | "cleared";
  scattered?: boolean;
  foundBy?: Who;
  clearedBy?: Who;
};

/** An action is something that was done at a work. `hpLeft` is what its target had afterwards, if it had a target. */
export type SiegeAction = WorkEntryOf<"blow" | "cut" | "mend" | "charge" | "climb" | "clear"> & { hpLeft?: number };

/** A job is the first building of a work, or one upgrade of it. */
export interface Job {
  plan: Plan;
  /** This plan was already built when the job began. It is null for the first job. */
  from: Plan | null;
  tests: Test[];
  /** These tests were removed. The most recently removed one is last. */
  struck: Test[];
  status: "open" | "finished" | "abandoned";
  /** The job's DoS were counted in this way when it was finished. */
  counting?: Counting;
  outright?: boolean;
  /** If the GM settled for less, this is the plan that the job had until then. */
  intended?: Plan;
  /** This field identifies the entry that finished the job, if the job was finished during a preparation. */
  finish?: { id: string; prepared: string };
}

type CallRequest = Request & WorkEntryOf<"call"> & { kind: "call" };
export type GrenadeRequest = Request & WorkEntryOf<"grenade"> & { kind: "grenade" };
export type TrapRequest = Request & WorkEntryOf<"trap"> & Pick<WorkEntryOf<"answer">, "explosion"> & { kind: "trap" };

export type WorkRequest = CallRequest | GrenadeRequest | TrapRequest;

export interface WorkRecord extends Omit<WorkSwitches, "repeats"> {
  /**
   * This is the id of the entry that opened the work. It is needed because a Region can hold one work after another.
   */
  opened: string;
  /** This is true if the work's blueprint let a builder work more than one shift. */
  repeatable: boolean;
  /** The GM can allow or forbid further shifts on this work. Until the GM does so, the world's setting decides. */
  repeats?: boolean;
  /** This is the plan that is being built, or else the plan that is finished. */
  plan: Plan;
  built: Plan | null;
  jobs: Job[];
  demolished: boolean;
  /** The wear is indexed by slot number. Like `ablatedHits`, it leaves out the hits that are still unseen. */
  wear: number[];
  ablatedHits: number;
  hits: HitTaken[];
  /** This set holds the ids of the hits that were undone. */
  struckHits: Set<string>;
  /** These hits were taken since the last repair. */
  unrepaired: HitTaken[];
  positions: Map<string, { position: Position; seq: number }>;
  links: Record<Link, Set<string>>;
  ladderUp: boolean;
  breaches: Breach[];
  /** These walls were forced since the last repair. Null stands for a house without walls. */
  breached: Set<string | null>;
  /** This map holds the hit points that each section, barricade or spool has lost, by its key. */
  hpLost: Map<string, number>;
  /** The list leaves out the actions that were undone. */
  actions: SiegeAction[];
  gate: GateState;
  hazards: Map<string, Hazard>;
  /** This is undefined until the GM chooses a weapon for the work's traps and mines. */
  trapWeapon: Weapon | undefined;
  requests: Map<string, WorkRequest>;
}

export const findOpenJob = (work: Pick<WorkRecord, "jobs">): Job | undefined =>
  work.jobs.find((job) => job.status === "open");

export const findLatestJob = ({ jobs }: Pick<WorkRecord, "jobs">): Job | undefined =>
  jobs.findLast(({ status }) => status !== "abandoned");

type RepeatRule = Pick<WorkRecord, "repeatable" | "repeats">;

/** Returns true if a builder may work more than one shift on this work. `allowedByDefault` is the world's setting. */
export const mayRepeat = (work: RepeatRule, allowedByDefault: boolean): boolean =>
  work.repeatable || (work.repeats ?? allowedByDefault);

export const mayTest = (work: RepeatRule, job: Job, builder: string, allowedByDefault: boolean): boolean =>
  mayRepeat(work, allowedByDefault) || job.tests.every((test) => test.builder !== builder);

export function listRequestsOfKind<Kind extends WorkRequest["kind"]>(
  work: WorkRecord,
  kind: Kind,
): (WorkRequest & { kind: Kind })[] {
  return [...work.requests.values()].filter(
    (request): request is WorkRequest & { kind: Kind } => request.kind === kind,
  );
}

/**
 * Returns the last job if it was finished outright or settled for less. A work's first job can no longer be reopened
 * once the work has taken a hit, or has been the target of an action.
 */
export function findReopenableJob({ jobs, hits, actions }: WorkRecord): Job | undefined {
  const last = jobs.at(-1);
  const wasUnpaid = last?.status === "finished" && (!!last.outright || !!last.intended);
  return wasUnpaid && (last.from || hits.length + actions.length === 0) ? last : undefined;
}

/** Returns the plan that would complete a work which was cut down, unless a job is under way there. */
export function findCompletingPlan(work: Pick<WorkRecord, "jobs" | "built">): Plan | undefined {
  const { built } = work;
  const intended = findLatestJob(work)?.intended;
  if (!built || findOpenJob(work) || !(intended ?? isPartialPlan(built))) return undefined;
  // The building's figures may have been corrected since the job was finished.
  return { ...removeBudget(intended ?? built), ...(built.building && { building: built.building }) };
}
