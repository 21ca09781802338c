import type { Skill } from "../dice/skills.js";
import { ADDON_IDS, ENTRANCES, type Addon, type Entrance } from "./addons.js";

/**
 * - `enclosure`: dug into the ground, with cover all round.
 * - `line`: the same, but long.
 * - `building`: has walls, storeys and stairs, and shelters at any height within it.
 * - `wall`: holds nobody, and covers those next to it against attacks from across it.
 * - `obstacle`: holds nobody and gives no cover.
 */
export const FORMS = ["enclosure", "line", "building", "wall", "obstacle"] as const;
export type Form = (typeof FORMS)[number];

export const MATERIALS = ["sandbags", "wire", "grenades"] as const;
export type Material = (typeof MATERIALS)[number];

/** The sets of pictures that works are drawn with. */
export const ART_STYLES = ["holes", "ditch", "lining", "bags", "bunker", "pit", "coils", "mines", "hedgehogs"] as const;
export type ArtStyle = (typeof ART_STYLES)[number];

/** In spaces. */
export interface Size {
  length: number;
  width: number;
}

export interface Mines {
  count: number;
  /** How many spaces away a token sets one off. */
  radius: number;
  sparesOwnSide: boolean;
}

/** All that there is to know of one kind of fortification. */
export interface Blueprint {
  form: Form;
  art: ArtStyle;
  dos: number;
  /** Of one shift. */
  hours: number;
  /** Null where the plan's building decides. A wall or an obstacle holds 0. */
  capacity: number | null;
  cover: number | null;
  /** The tests that build it, with their modifiers. */
  tests: Partial<Record<Skill, number>>;
  /** Whether a builder may work more than one shift on it. */
  repeatable: boolean;
  /** The modifier without tools; null where it cannot be built without them. */
  bareHands: number | null;
  /** The add-ons that it can have, with their prices in DoS. */
  addons: Partial<Record<Addon, number>>;
  /** Without one, it has a space for each that it holds. */
  size?: Size;
  /** What it uses before any add-on. */
  materials?: Partial<Record<Material, number>>;
  concealment?: number;
  /** The Size of the largest token that a wall covers. It is 1 unless stated. */
  height?: number;
  /** Crossing it on foot costs as much as wire does. */
  slows?: boolean;
  /** A token larger than one space cannot enter it. */
  stopsLarge?: boolean;
  mines?: Mines;
}

/** One that Dig In does not ship. A plan carries the whole of it. */
export interface OwnBlueprint extends Blueprint {
  name: string;
}

export const addonsOf = ({ addons }: Blueprint): Addon[] => ADDON_IDS.filter((addon) => addon in addons);

export const needsBuilding = ({ cover, capacity }: Blueprint): boolean => cover === null || capacity === null;

/** The types of entrance that it can have wire at. */
export const entrancesOf = ({ form }: Blueprint): readonly Entrance[] =>
  form === "building" ? ENTRANCES : ["opening"];

export const hasSlots = ({ form }: Pick<Blueprint, "form">): boolean => form !== "wall" && form !== "obstacle";

const OF_BUILDINGS: Addon[] = ["firing-holes", "barricades", "stairs-removed", "observation-post"];
const OF_OBSTACLES: Addon[] = ["half-time", "wire", "grenade-traps"];

/** The add-ons that would do something on works of this form. */
export function addonsSuiting(form: Form): Addon[] {
  if (form === "obstacle") return OF_OBSTACLES;
  if (form === "wall") return ["ablative", "concealment", ...OF_OBSTACLES];
  return ADDON_IDS.filter((addon) => form === "building" || !OF_BUILDINGS.includes(addon));
}

/** How many spaces long it is at its listed price. */
export const usualLength = ({ size, capacity }: Blueprint): number => size?.length ?? capacity ?? 1;

/** Whether it can be drawn corner by corner, at any length. */
export function isDrawable(blueprint: Blueprint): boolean {
  const { form, size, mines } = blueprint;
  const isLong = form === "line" || !hasSlots(blueprint);
  return isLong && (size?.width ?? 1) === 1 && !mines && !needsBuilding(blueprint);
}
