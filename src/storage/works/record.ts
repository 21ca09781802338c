// What a work's journal adds up to.
import type { Plan } from "../../rules/works/plan.js";
import type { Position } from "../../rules/works/protection.js";
import type { Stamped } from "../journal.js";
import type { Request } from "../requests.js";
import type { Link, Switches, WorkEntry } from "./entries.js";

export type WorkEntryOf<Type> = Stamped<Extract<WorkEntry, { type: Type }>>;

/** `first` is what it was before a re-roll or a correction. */
export type Test = WorkEntryOf<"test"> & { first?: WorkEntryOf<"test">["check"] };

export type HitTaken = WorkEntryOf<"hit">;

export type Breach = WorkEntryOf<"breach">;

export type Hazard = WorkEntryOf<"hazard"> & { state: "set" | "noticed" | "spent" };

/** The first build, or an upgrade. */
export interface Job {
  plan: Plan;
  /** What stood when it began. */
  from: Plan | null;
  tests: Test[];
  status: "open" | "finished" | "abandoned";
}

export type WorkRequest = Request &
  (
    | { kind: "call"; builders: WorkEntryOf<"call">["builders"] }
    | { kind: "grenade"; at: WorkEntryOf<"grenade">["at"] }
    | { kind: "trap"; hazard: string }
  );

export interface WorkRecord extends Switches {
  /** The id of the entry that opened it: a Region can hold one work after another. */
  opened: string;
  /** Whether its blueprint let a builder work more than one shift. `repeats` is the GM's leave to. */
  repeatable: boolean;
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

export const openJob = (work: WorkRecord): Job | undefined => work.jobs.find((job) => job.status === "open");

export const mayRepeat = (work: WorkRecord): boolean => work.repeats || work.repeatable;
