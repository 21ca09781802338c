// What a work's journal adds up to.
import type { Counting } from "../../rules/dice/model.js";
import type { Check } from "../../rules/dice/models.js";
import type { Plan } from "../../rules/works/plan.js";
import type { Position } from "../../rules/works/protection.js";
import type { Stamped } from "../journal.js";
import type { Request } from "../requests.js";
import type { Link, Switches, WorkEntry } from "./entries.js";

export type WorkEntryOf<Type> = Stamped<Extract<WorkEntry, { type: Type }>>;

/** `earlier` is what it was before each re-roll or correction. */
export type Test = WorkEntryOf<"test"> & { earlier: Check[] };

export type HitTaken = WorkEntryOf<"hit">;

export type Breach = WorkEntryOf<"breach">;

export type Hazard = WorkEntryOf<"hazard"> & { state: "set" | "noticed" | "spent"; scattered?: boolean };

/** The first build, or an upgrade. */
export interface Job {
  plan: Plan;
  /** What stood when it began. */
  from: Plan | null;
  tests: Test[];
  /** The tests that were removed, the latest removal last. */
  struck: Test[];
  status: "open" | "finished" | "abandoned";
  /** How its DoS were counted when it was finished. */
  counting?: Counting;
  outright?: boolean;
  /** The entry that finished it, if that was in a preparation. */
  finish?: { id: string; prepared: string };
}

export type CallRequest = Request & WorkEntryOf<"call"> & { kind: "call" };
export type GrenadeRequest = Request & WorkEntryOf<"grenade"> & { kind: "grenade" };
export type TrapRequest = Request & WorkEntryOf<"trap"> & { kind: "trap" };

export type WorkRequest = CallRequest | GrenadeRequest | TrapRequest;

export interface WorkRecord extends Omit<Switches, "repeats"> {
  /** The id of the entry that opened it: a Region can hold one work after another. */
  opened: string;
  /** Whether its blueprint let a builder work more than one shift. */
  repeatable: boolean;
  /** The GM's word on that for this work. Until they give it, the world's setting decides. */
  repeats?: boolean;
  /** The plan being built, or else the one that stands. */
  plan: Plan;
  built: Plan | null;
  jobs: Job[];
  demolished: boolean;
  /** By slot. */
  wear: number[];
  ablatedHits: number;
  hits: HitTaken[];
  /** Those since the last repair. */
  unrepaired: HitTaken[];
  positions: Map<string, { position: Position; seq: number }>;
  links: Record<Link, Set<string>>;
  ladderUp: boolean;
  breaches: Breach[];
  /** The walls forced since the last repair; null stands for a house without walls. */
  breached: Set<string | null>;
  hazards: Map<string, Hazard>;
  requests: Map<string, WorkRequest>;
}

export const openJob = (work: Pick<WorkRecord, "jobs">): Job | undefined =>
  work.jobs.find((job) => job.status === "open");

type RepeatRule = Pick<WorkRecord, "repeatable" | "repeats">;

/** `usually` is the world's setting. */
export const mayRepeat = (work: RepeatRule, usually: boolean): boolean => work.repeatable || (work.repeats ?? usually);

export const mayTest = (work: RepeatRule, job: Job, builder: string, usually: boolean): boolean =>
  mayRepeat(work, usually) || job.tests.every((test) => test.builder !== builder);

export function requestsOfKind<Kind extends WorkRequest["kind"]>(
  work: WorkRecord,
  kind: Kind,
): (WorkRequest & { kind: Kind })[] {
  return [...work.requests.values()].filter(
    (request): request is WorkRequest & { kind: Kind } => request.kind === kind,
  );
}

/** The job that was finished outright, for as long as nothing has been built on it or has hit it. */
export function reopenableJob({ jobs, hits }: WorkRecord): Job | undefined {
  const last = jobs.at(-1);
  return last?.status === "finished" && last.outright && (last.from || hits.length === 0) ? last : undefined;
}
