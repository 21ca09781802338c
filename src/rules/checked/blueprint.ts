// This file validates a blueprint against the current rules and limits.
import { MODIFIER_LIMIT } from "../dice/modifiers.js";
import { SKILLS } from "../dice/skills.js";
import { LIMITS, MAX_FIGURE } from "../limits.js";
import { countCharacters } from "../text.js";
import { fail } from "../rule-error.js";
import {
  ART_STYLES,
  BLOCKING_KINDS,
  type Blueprint,
  FORMS,
  hasSlots,
  listAddonsForForm,
  type OwnBlueprint,
  type Size,
} from "../works/blueprint.js";
import { BLUEPRINT_IDS } from "../works/blueprints.js";
import { isMaterialName, type Materials, MAX_MATERIAL_NAME } from "../works/materials.js";
import { getBlueprint, type Plan } from "../works/plan.js";
import {
  isRecord,
  requireBoolean,
  requireList,
  requireOneOf,
  requireRecord,
  requireText,
  requireWhole,
} from "./input.js";

/** Throws unless every key of the table is one of `names`, and every value is a whole number of at least `min`. */
function checkNumberTable(field: string, table: object, names: readonly string[], min: number): void {
  for (const [name, value] of Object.entries(requireRecord(field, table))) {
    requireWhole(requireOneOf(field, name, names), value, min, MAX_FIGURE);
  }
}

/** Validates a size and returns its area in spaces. */
function requireArea(size: Size | undefined): number {
  const { length, width } = requireRecord("size", size);
  const area = requireWhole("length", length, 1, LIMITS.length) * requireWhole("width", width, 1, LIMITS.width);
  return requireWhole("size", area, 1, LIMITS.area);
}

function checkCapacityAndCover(blueprint: Blueprint): void {
  const { form, capacity, cover, concealment = 0, height = 1 } = blueprint;
  if (!hasSlots(blueprint)) {
    requireWhole("capacity", capacity, 0, 0);
    requireWhole("cover", cover, 0, form === "wall" ? LIMITS.cover : 0);
  } else {
    if (capacity !== null) requireWhole("capacity", capacity, 1, LIMITS.capacity);
    if (cover !== null) requireWhole("cover", cover, 0, LIMITS.cover);
  }
  requireWhole("concealment", concealment, -MODIFIER_LIMIT, 0);
  requireWhole("height", height, 1, LIMITS.width);
}

function checkSizeAndTerrain(blueprint: Blueprint): void {
  const { size, mines, slows = false, stopsLarge = false } = blueprint;
  requireBoolean("slows", slows);
  requireBoolean("stopsLarge", stopsLarge);
  if (size === undefined && mines === undefined && hasSlots(blueprint)) return;
  const area = requireArea(size);
  if (mines === undefined) return;
  requireWhole("count", requireRecord("mines", mines).count, 1, area);
  requireWhole("radius", mines.radius, 0, LIMITS.radius);
  requireBoolean("sparesOwnSide", mines.sparesOwnSide);
  requireBoolean("pit", mines.pit ?? false);
}

function checkSiegeFigures({ form, hp = 0, armour = 0, blocks, gate = false, raises = 0 }: Blueprint): void {
  requireWhole("hp", hp, 0, MAX_FIGURE);
  requireWhole("armour", armour, 0, MAX_FIGURE);
  requireWhole("raises", raises, 0, form === "enclosure" || form === "line" ? LIMITS.radius : 0);
  if (blocks !== undefined) requireOneOf("blocks", blocks, BLOCKING_KINDS);
  if (blocks !== undefined && form === "building") fail("not-for-form", { field: "blocks" });
  if (requireBoolean("gate", gate) && form !== "wall") fail("not-for-form", { field: "gate" });
}

function checkMaterials(materials: Materials): void {
  for (const name of requireList("materials", Object.keys(requireRecord("materials", materials)), LIMITS.materials))
    requireWhole(requireMaterialName(name), materials[name], 0, MAX_FIGURE);
}

export const requireMaterialName = (name: string): string =>
  isMaterialName(name) ? name : fail("bad-material", { field: "materials", name, max: MAX_MATERIAL_NAME });

/** Foundry refuses to make a Tile of a file with any other ending. */
const PICTURE_PATTERN = /\.(apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp)(\?.*)?$/i;

/** Foundry serves only what is in its own folders or on the web, and not a file on the GM's disk. */
const LOCAL_PATH_PATTERN = /^(file:|[a-z]:|[/\\]{2})|\\/i;

export function requirePicture(path: string): string {
  const isUsable = requireText("picture", path).length <= LIMITS.path && PICTURE_PATTERN.test(path);
  return isUsable && !LOCAL_PATH_PATTERN.test(path) ? path : fail("bad-picture", { field: "picture", path });
}

function checkOwnBlueprint(blueprint: OwnBlueprint): void {
  const { bareHands, materials = {} } = blueprint;
  requireOneOf("form", blueprint.form, FORMS);
  requireOneOf("art", blueprint.art, ART_STYLES);
  requireWhole("name", countCharacters(requireText("name", blueprint.name).trim()), 1, LIMITS.name);
  requireWhole("dos", blueprint.dos, 0, MAX_FIGURE);
  requireWhole("hours", blueprint.hours, 1, MAX_FIGURE);
  checkCapacityAndCover(blueprint);
  checkSizeAndTerrain(blueprint);
  checkSiegeFigures(blueprint);
  if (blueprint.picture !== undefined) requirePicture(blueprint.picture);
  if (bareHands !== null) requireWhole("bareHands", bareHands, -MAX_FIGURE, MAX_FIGURE);
  requireBoolean("repeatable", blueprint.repeatable);
  checkNumberTable("tests", blueprint.tests, SKILLS, -MAX_FIGURE);
  if (Object.keys(blueprint.tests).length === 0) fail("needs-test", { field: "tests" });
  checkMaterials(materials);
  checkNumberTable("addons", blueprint.addons, listAddonsForForm(blueprint.form), 0);
}

/** Validates either a shipped blueprint's id or a whole blueprint, and returns the blueprint. */
export function requireBlueprint(blueprint: Plan["blueprint"]): Blueprint {
  if (typeof blueprint === "object" && isRecord(blueprint) && "form" in blueprint) checkOwnBlueprint(blueprint);
  else requireOneOf("blueprint", blueprint, BLUEPRINT_IDS);
  return getBlueprint({ blueprint });
}
