// These types describe what the API returns. docs/api.md promises each field here to every later release: add fields,
// but never rename or remove one.
import type * as rules from "../rules/index.js";
import type { GateState } from "../rules/siege/actions.js";
import type { ZoneRole } from "../rules/sitrep/presets.js";
import type { OpenRequest } from "../state/requests.js";
import type { WorkCondition } from "../state/works/cover.js";
import type { Proposal } from "../storage/preparation/fold.js";
import type { Hazard } from "../storage/works/record.js";

export interface ProtectionView extends rules.Protection {
  position: rules.Position;
  wear: number;
  /** The work's id is null if the user does not know the work. */
  work: string | null;
  /**
   * This field is set if the cover is a wall's and no attacker was given. The cover then counts only against attacks
   * from across the wall.
   */
  oneSided?: true;
}

export interface ProgressView {
  pool: number;
  /** The job costs this many DoS. */
  dos: number;
  canFinish: boolean;
  /** A test's `skill` and `check` are null if the user may not see its dice. */
  tests: {
    id: string;
    token: string | null;
    name: string;
    skill: rules.Skill | null;
    check: rules.Check | null;
    dos: number;
  }[];
}

export interface WorkView {
  /** The id is also the id of the Region. */
  id: string;
  name: string;
  side: rules.Side;
  hidden: boolean;
  /** This is the plan that is being built, or else the plan that is finished. */
  plan: rules.Plan;
  built: rules.Plan | null;
  condition: WorkCondition;
  progress: ProgressView | null;
  /** The occupants are in order of arrival. `place` is a slot's number, or null for an occupant waiting for a slot. */
  occupants: { token: string; place: number | null; position: rules.Position }[];
  /** The wear is indexed by slot number. */
  wear: number[];
  hazards: Pick<Hazard, "id" | "kind" | "state">[];
  /** These are the centres of a finished work's sections or barricades, and then of its spools of wire. */
  sections: { x: number; y: number; hp: number; maxHp: number }[];
  /** This is true if the work makes Foundry walls once it is finished. */
  walls: boolean;
  /** This is null unless the work is a gate. */
  gate: GateState | null;
}

type PublicSitrepState = Pick<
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

export interface SitrepView extends PublicSitrepState {
  setup: rules.Setup;
  stakes: string;
  /** An event's `token` and `name` identify who acted. Both are null for the GM's own events. */
  events: (rules.SitrepEvent & { id: string; token: string | null; name: string | null })[];
  round: number;
  combat: string | null;
  /** This round has ended and is waiting for its record of presence. */
  unrecorded: number | null;
  waves: WaveView[];
}

export interface WaveView {
  id: string;
  name: string | null;
  round: number;
  every: number | null;
  afterLoss: number | null;
  zone: string | null;
  /** Once the wave has arrived, the list includes the tokens that were made for it. */
  tokens: string[];
  actors: { actor: string; name: string; count: string; perPc: boolean }[];
  due: boolean;
  arrived: boolean;
  /** This many of its tokens are still in the fight. The value is null until the wave has arrived. */
  standing: number | null;
}

export interface ZoneView {
  /** The id is also the id of the Region. */
  id: string;
  name: string;
  role: ZoneRole;
}

export interface RequestView {
  id: string;
  kind: OpenRequest["kind"];
  /** These tokens still have to roll. */
  tokens: string[];
  /**
   * A contest has an `objective`, and most other requests have a `work`. A save has neither, and its `id` is its
   * blast's.
   */
  work: string | null;
  objective: string | null;
}

export interface PreparationView {
  /** The hours are null if there is no deadline. */
  hours: number | null;
  attacked: boolean;
  /** This is true if the preparation is a lull in a sitrep. */
  lull: boolean;
  /** Only the materials that have a limit are listed. */
  stores: Record<string, { left: number; claimed: number }>;
  /** Builders with the same `crew` share a column on the board. */
  builders: { key: string; crew: string; token: string | null; name: string; hours: number | null; spent: number }[];
  /** These are the ids of the squad's works that are being built, in order of priority. */
  works: string[];
  assignments: { work: string; builder: string; shifts: number }[];
  proposals: Pick<Proposal, "id" | "user" | "name" | "plan" | "spot" | "direction">[];
}
