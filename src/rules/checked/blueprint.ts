// This file validates a blueprint against the current rules and limits.
import { MODIFIER_LIMIT } from "../dice/modifiers.js";
import { SKILLS } from "../dice/skills.js";
import { countCharacters, LIMITS, MAX_FIGURE } from "../limits.js";
import { fail } from "../rule-error.js";
import {
  ART_STYLES,
  type Blueprint,
  FORMS,
  hasSlots,
  listAddonsForForm,
  MATERIALS,
  type OwnBlueprint,
  type Size,
} from "../works/blueprint.js";
import { BLUEPRINT_IDS } from "../works/blueprints.js";
import { getBlueprint, type Plan } from "../works/plan.js";
import { isRecord, requireBoolean, requireOneOf, requireRecord, requireText, requireWhole } from "./input.js";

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
  if (bareHands !== null) requireWhole("bareHands", bareHands, -MAX_FIGURE, MAX_FIGURE);
  requireBoolean("repeatable", blueprint.repeatable);
  checkNumberTable("tests", blueprint.tests, SKILLS, -MAX_FIGURE);
  if (Object.keys(blueprint.tests).length === 0) fail("needs-test", { field: "tests" });
  checkNumberTable("materials", materials, MATERIALS, 0);
  checkNumberTable("addons", blueprint.addons, listAddonsForForm(blueprint.form), 0);
}

/** Validates either a shipped blueprint's id or a whole blueprint, and returns the blueprint. */
export function requireBlueprint(blueprint: Plan["blueprint"]): Blueprint {
  if (typeof blueprint === "object" && isRecord(blueprint) && "form" in blueprint) checkOwnBlueprint(blueprint);
  else requireOneOf("blueprint", blueprint, BLUEPRINT_IDS);
  return getBlueprint({ blueprint });
}
