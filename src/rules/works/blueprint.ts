import type { Skill } from "../dice/skills.js";
import { type Addon, ADDON_IDS, type Entrance, ENTRANCES } from "./addons.js";
import type { Materials } from "./materials.js";

/**
 * A form says what a blueprint is on the map.
 * - An `enclosure` is dug into the ground, with cover all round.
 * - A `line` is the same as an enclosure, but long.
 * - A `building` has walls, storeys and stairs, and shelters its occupants at any height within it.
 * - A `wall` holds nobody, and covers tokens next to it against attacks from across it.
 * - An `obstacle` holds nobody and gives no cover.
 */
export const FORMS = ["enclosure", "line", "building", "wall", "obstacle"] as const;
export type Form = (typeof FORMS)[number];

/** Each art style is a set of pictures that works can be drawn with. */
export const ART_STYLES = [
  "holes",
  "ditch",
  "lining",
  "bags",
  "bunker",
  "pit",
  "coils",
  "mines",
  "hedgehogs",
  "palisade",
  "gate",
  "stone",
  "tower",
  "stakes",
  "spikes",
] as const;
export type ArtStyle = (typeof ART_STYLES)[number];

/** A size is measured in grid spaces. */
export interface Size {
  length: number;
  width: number;
}

export interface Mines {
  count: number;
  /** A token sets off a mine from this many spaces away. */
  radius: number;
  sparesOwnSide: boolean;
  /** If this is true, each mine is a covered pit, which has its own name in the interface and its own weapon. */
  pit?: boolean;
}

/** A work that blocks sight blocks movement too. */
export const BLOCKING_KINDS = ["movement", "sight"] as const;
type Blocking = (typeof BLOCKING_KINDS)[number];

/** A blueprint fully describes one kind of fortification. */
export interface Blueprint {
  form: Form;
  art: ArtStyle;
  dos: number;
  /** One shift takes this many hours. */
  hours: number;
  /** The capacity and the cover are null where the plan's building decides them. A wall or obstacle has capacity 0. */
  capacity: number | null;
  cover: number | null;
  /** The table lists the skills that can be tested to build the work, each with its modifier. */
  tests: Partial<Record<Skill, number>>;
  /** This is true if a builder may work more than one shift on the work. */
  repeatable: boolean;
  /** This modifier applies to a builder who has no tools. It is null if the work cannot be built without them. */
  bareHands: number | null;
  /** The table lists the add-ons that the work can have, each with its price in DoS. */
  addons: Partial<Record<Addon, number>>;
  /** If the size is missing, the work has one space for each occupant that it holds. */
  size?: Size;
  /** The work uses these materials before any add-on is counted. */
  materials?: Materials;
  concealment?: number;
  /** A wall covers tokens up to this Size. The default is 1. */
  height?: number;
  /** If this is true, crossing the work on foot costs as much movement as crossing wire. */
  slows?: boolean;
  /** If this is true, a token larger than one space cannot enter the work. */
  stopsLarge?: boolean;
  mines?: Mines;
  /**
   * Each section has these hit points and this armour. In a building, each barricade has them. With 0 hit points the
   * work cannot be broken, and if they are left out it has those of its form.
   */
  hp?: number;
  armour?: number;
  /** If this is set, the work makes Foundry walls around its standing sections. */
  blocks?: Blocking;
  /** If this is true, the wall is a gate, which its own side can open. */
  gate?: boolean;
  /** The work raises its occupants by this many spaces, and they have the observer's bonus to notice. */
  raises?: number;
  /** This is the path of a picture that the GM has chosen, which is drawn in place of the art. */
  picture?: string;
}

/** An own blueprint is one that Dig In does not ship. A plan holds a full copy of it instead of an id. */
export interface OwnBlueprint extends Blueprint {
  name: string;
}

export const listBlueprintAddons = ({ addons }: Blueprint): Addon[] => ADDON_IDS.filter((addon) => addon in addons);

export const needsBuilding = ({ cover, capacity }: Blueprint): boolean => cover === null || capacity === null;

/** Lists the types of entrance at which the work can have wire. */
export const listEntranceTypes = ({ form }: Blueprint): readonly Entrance[] =>
  form === "building" ? ENTRANCES : ["opening"];

export const hasSlots = ({ form }: Pick<Blueprint, "form">): boolean => form !== "wall" && form !== "obstacle";

const BUILDING_ONLY_ADDONS: Addon[] = ["firing-holes", "barricades", "stairs-removed", "observation-post"];
const OBSTACLE_ADDONS: Addon[] = ["half-time", "wire", "grenade-traps"];

/** Lists the add-ons that would have an effect on works of this form. */
export function listAddonsForForm(form: Form): Addon[] {
  if (form === "obstacle") return OBSTACLE_ADDONS;
  if (form === "wall") return ["ablative", "concealment", ...OBSTACLE_ADDONS];
  return ADDON_IDS.filter((addon) => form === "building" || !BUILDING_ONLY_ADDONS.includes(addon));
}

/** Lists the add-ons of a building that cost nothing, which are the four options of greendoor's house. */
export const listFreeOptions = ({ addons }: Blueprint): Addon[] =>
  BUILDING_ONLY_ADDONS.filter((addon) => addons[addon] === 0);

/** Returns the work's length in spaces at its listed price. */
export const getUsualLength = ({ size, capacity }: Blueprint): number => size?.length ?? capacity ?? 1;

/** Returns whether the work can be drawn corner by corner, at any length. */
export function isDrawable(blueprint: Blueprint): boolean {
  const { form, size, mines, gate } = blueprint;
  const isLong = form === "line" || !hasSlots(blueprint);
  return isLong && (size?.width ?? 1) === 1 && !mines && !gate && !needsBuilding(blueprint);
}

/** Returns whether a shell from above bursts on top of the work, and not among its occupants. */
export const hasRoof = ({ form, art }: Blueprint): boolean => form === "building" || art === "bunker";

/** Returns whether the work's sections are wire, which can be cut. */
export const isWireBelt = ({ form, art }: Blueprint): boolean => form === "obstacle" && art === "coils";

/** Returns whether a new work of this blueprint makes Foundry walls. */
export const makesWallsAtFirst = ({ blocks, gate }: Blueprint): boolean => !!blocks || !!gate;
