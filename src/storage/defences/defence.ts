// A defence is a scene's set-up in a form that can be laid on any scene. It holds no ids of the scene and no play.
// Every position is measured in spaces, from the centre of the top left space of the map that it was made on.
import * as v from "valibot";
import { GRID_KINDS } from "../../geometry/grid-mapping.js";
import { uniqueBy } from "../../rules/group-by.js";
import { GATE_STATES } from "../../rules/siege/actions.js";
import { OBJECTIVE_ART } from "../../rules/sitrep/markers.js";
import { ZONE_ROLES } from "../../rules/sitrep/presets.js";
import { SIDES } from "../../rules/sitrep/sides.js";
import { toLowerCaseName } from "../../rules/text.js";
import { Hours } from "../preparation/entries.js";
import { Briefing, StoredPreset } from "../sitrep/entries.js";
import { ActorReference, WavePlan } from "../sitrep/wave-entries.js";
import { Bearing, Count, keyedSchema, Label, LARGEST_STORED, Positive } from "../values.js";
import { Formula, StoredWeapon } from "../weapon.js";
import { HAZARDS, WorkSwitches } from "../works/entries.js";
import { StoredBlueprint, StoredPlan } from "../works/plan.js";

const Switch = v.optional(v.boolean(), false);

const Coordinate = v.pipe(v.number(), v.minValue(-LARGEST_STORED), v.maxValue(LARGEST_STORED));

const Position = v.object({ x: Coordinate, y: Coordinate });

/** A ring inside another is a hole. */
const Rings = v.pipe(v.array(v.pipe(v.array(Position), v.minLength(3))), v.minLength(1));

const WorkShape = v.variant("kind", [
  // A line runs through these spaces, and goes straight between two that are not neighbours.
  v.object({ kind: v.literal("line"), spaces: v.pipe(v.array(Position), v.minLength(2)) }),
  // A block has the size that its plan gives it.
  v.object({ kind: v.literal("block"), centre: Position, direction: v.optional(Bearing, 0) }),
  // The GM drew this shape as a Region.
  v.object({ kind: v.literal("outline"), rings: Rings }),
]);
export type WorkShape = v.InferOutput<typeof WorkShape>;

/** These fields say what a work is before anyone has rolled for it or fought at it. */
export const WorkSetUp = v.object({
  name: Label,
  plan: StoredPlan,
  side: v.optional(v.picklist(SIDES), "pc"),
  hidden: Switch,
  finished: Switch,
  /** A finished work is waiting to be upgraded to this plan. */
  upgrade: v.optional(StoredPlan),
  ...v.partial(v.pick(WorkSwitches, ["repeats", "tools", "art", "walls", "entrance"])).entries,
  gate: v.optional(v.picklist(GATE_STATES)),
  trapWeapon: v.optional(StoredWeapon),
});
export type WorkSetUp = v.InferOutput<typeof WorkSetUp>;

const DefenceWork = v.object({
  ...WorkSetUp.entries,
  shape: WorkShape,
  hazards: v.optional(v.array(v.object({ kind: v.picklist(HAZARDS), ...Position.entries })), []),
  /** A work that must be protected or taken has a role, which makes it a zone too. */
  role: v.optional(v.picklist(ZONE_ROLES)),
});
export type DefenceWork = v.InferOutput<typeof DefenceWork>;

const DefenceObjective = v.object({
  name: Label,
  art: v.optional(v.picklist(OBJECTIVE_ART), "flag"),
  at: Position,
  size: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(LARGEST_STORED)), 1),
  hidden: Switch,
  /** If this is true, the objective has a deployment zone around it. */
  zone: Switch,
  /** The objective is a token of this actor. Without one, it is a marker. */
  actor: v.optional(ActorReference),
});
export type DefenceObjective = v.InferOutput<typeof DefenceObjective>;

const DefenceZone = v.object({
  name: Label,
  role: v.picklist(ZONE_ROLES),
  rings: Rings,
  /** If this is true, the zone is made of whole spaces, and is redrawn to be so on another kind of grid. */
  wholeSpaces: Switch,
});
export type DefenceZone = v.InferOutput<typeof DefenceZone>;

/** A placed token waits hidden at this position until its wave arrives. */
const PlacedToken = v.object({ name: Label, actor: ActorReference, at: Position, friendly: Switch });
export type PlacedToken = v.InferOutput<typeof PlacedToken>;

const DefenceWave = v.object({
  ...v.pick(WavePlan, ["name", "round", "every", "afterLoss"]).entries,
  /** This is the name of one of the defence's zones. */
  zone: v.optional(Label),
  actors: v.optional(v.array(v.object({ actor: ActorReference, count: v.optional(Formula, "1"), perPc: Switch })), []),
  tokens: v.optional(v.array(PlacedToken), []),
});
export type DefenceWave = v.InferOutput<typeof DefenceWave>;

const DefenceSitrep = v.object({
  mode: Briefing.entries.mode,
  duration: v.optional(Briefing.entries.duration, "medium"),
  stakes: v.optional(v.string(), ""),
  preset: v.optional(StoredPreset),
  rounds: v.optional(Positive),
  hp: v.optional(Positive),
  allies: v.optional(v.boolean()),
  /** This is the name of one of the defence's zones. */
  trueZone: v.optional(Label),
});
export type DefenceSitrep = v.InferOutput<typeof DefenceSitrep>;

export const Defence = v.object({
  name: Label,
  /** The defence was made on a map of this grid and size. */
  map: v.object({ grid: v.picklist(GRID_KINDS), columns: Positive, rows: Positive }),
  /** The works are listed in their order of priority on the board. */
  works: v.optional(v.array(DefenceWork), []),
  objectives: v.optional(v.array(DefenceObjective), []),
  zones: v.optional(v.array(DefenceZone), []),
  sitrep: v.optional(DefenceSitrep),
  waves: v.optional(v.array(DefenceWave), []),
  hours: v.optional(Hours),
  stores: v.optional(keyedSchema(v.string(), Count), {}),
  /** If a weapon has `everyRound`, the scoreboard reminds the GM of it in each round. */
  weapons: v.optional(v.array(v.object({ weapon: StoredWeapon, everyRound: Switch })), []),
  blueprints: v.optional(v.array(StoredBlueprint), []),
});
export type Defence = v.InferOutput<typeof Defence>;

/** A defence as it is written may leave out the fields that have defaults. */
export type WrittenDefence = v.InferInput<typeof Defence>;

export const hasPreparation = ({ hours, stores }: Pick<Defence, "hours" | "stores">): boolean =>
  hours !== undefined || Object.keys(stores).length > 0;

export const isDefenceEmpty = (defence: Defence): boolean =>
  [defence.works, defence.objectives, defence.zones, defence.waves].every(({ length }) => length === 0) &&
  !defence.sitrep &&
  !hasPreparation(defence);

/** Two references with the same key mean the same actor. */
export const getActorKey = ({ uuid, name }: ActorReference): string => uuid ?? name;

/** Lists each actor that the defence needs, once. */
export const listDefenceActors = ({ waves, objectives }: Defence): ActorReference[] =>
  uniqueBy(
    [...waves.flatMap(({ actors, tokens }) => [...actors, ...tokens]), ...objectives].flatMap(
      ({ actor }) => actor ?? [],
    ),
    getActorKey,
  );

/** Lists the defence's zones, followed by the works that are zones too. */
export const listDefenceZones = ({ zones, works }: Defence): { name: string }[] => [
  ...zones,
  ...works.filter(({ role }) => role),
];

/**
 * Finds the zone that has exactly this name or, failing that, has it with other capitals. Returns undefined if several
 * zones match.
 */
export function findNamedZone<Zone extends { name: string }>(zones: Zone[], name: string): Zone | undefined {
  const exact = zones.filter((zone) => zone.name === name);
  const [found, another] =
    exact.length > 0 ? exact : zones.filter((zone) => toLowerCaseName(zone.name) === toLowerCaseName(name));
  return another ? undefined : found;
}
