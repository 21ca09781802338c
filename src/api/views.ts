// The shapes of what the API returns.
// docs/api.md promises each field here to every later release: add to them, but never rename or remove one.
import type * as rules from "../rules/index.js";
import type { ZoneRole } from "../rules/sitrep/presets.js";
import type { Material } from "../rules/works/blueprint.js";
import type { OpenRequest } from "../state/requests.js";
import type { Condition } from "../state/works/cover.js";
import type { Proposal } from "../storage/preparation/fold.js";
import type { Hazard } from "../storage/works/record.js";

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
