// This file validates a blueprint against the current rules and limits.
import { MODIFIER_LIMIT } from "../dice/modifiers.js";
import { SKILLS } from "../dice/skills.js";
import { charactersIn, LIMITS, MAX_FIGURE } from "../limits.js";
import { fail } from "../rule-error.js";
import {
  addonsSuiting,
  ART_STYLES,
  FORMS,
  hasSlots,
  MATERIALS,
  type Blueprint,
  type OwnBlueprint,
  type Size,
} from "../works/blueprint.js";
import { BLUEPRINT_IDS } from "../works/blueprints.js";
import { blueprintOf, type Plan } from "../works/plan.js";
import { isRecord, needOneOf, needRecord, needText, needWhole, needYesOrNo } from "./input.js";

/** Throws unless every key of the table is one of `names`, and every value is a whole number of at least `min`. */
function checkTable(field: string, table: object, names: readonly string[], min: number): void {
  for (const [name, value] of Object.entries(needRecord(field, table))) {
    needWhole(needOneOf(field, name, names), value, min, MAX_FIGURE);
  }
}

/** Validates a size and returns its area in spaces. */
function needSize(size: Size | undefined): number {
  const { length, width } = needRecord("size", size);
  const area = needWhole("length", length, 1, LIMITS.length) * needWhole("width", width, 1, LIMITS.width);
  return needWhole("size", area, 1, LIMITS.area);
}

function checkShelter(blueprint: Blueprint): void {
  const { form, capacity, cover, concealment = 0, height = 1 } = blueprint;
  if (!hasSlots(blueprint)) {
    needWhole("capacity", capacity, 0, 0);
    needWhole("cover", cover, 0, form === "wall" ? LIMITS.cover : 0);
  } else {
    if (capacity !== null) needWhole("capacity", capacity, 1, LIMITS.capacity);
    if (cover !== null) needWhole("cover", cover, 0, LIMITS.cover);
  }
  needWhole("concealment", concealment, -MODIFIER_LIMIT, 0);
  needWhole("height", height, 1, LIMITS.width);
}

function checkGround(blueprint: Blueprint): void {
  const { size, mines, slows = false, stopsLarge = false } = blueprint;
  needYesOrNo("slows", slows);
  needYesOrNo("stopsLarge", stopsLarge);
  if (size === undefined && mines === undefined && hasSlots(blueprint)) return;
  const area = needSize(size);
  if (mines === undefined) return;
  needWhole("count", needRecord("mines", mines).count, 1, area);
  needWhole("radius", mines.radius, 0, LIMITS.radius);
  needYesOrNo("sparesOwnSide", mines.sparesOwnSide);
}

function checkOwnBlueprint(blueprint: OwnBlueprint): void {
  const { bareHands, materials = {} } = blueprint;
  needOneOf("form", blueprint.form, FORMS);
  needOneOf("art", blueprint.art, ART_STYLES);
  needWhole("name", charactersIn(needText("name", blueprint.name).trim()), 1, LIMITS.name);
  needWhole("dos", blueprint.dos, 0, MAX_FIGURE);
  needWhole("hours", blueprint.hours, 1, MAX_FIGURE);
  checkShelter(blueprint);
  checkGround(blueprint);
  if (bareHands !== null) needWhole("bareHands", bareHands, -MAX_FIGURE, MAX_FIGURE);
  needYesOrNo("repeatable", blueprint.repeatable);
  checkTable("tests", blueprint.tests, SKILLS, -MAX_FIGURE);
  if (Object.keys(blueprint.tests).length === 0) fail("needs-test", { field: "tests" });
  checkTable("materials", materials, MATERIALS, 0);
  checkTable("addons", blueprint.addons, addonsSuiting(blueprint.form), 0);
}

/** Validates either a shipped blueprint's id or a whole blueprint, and returns the blueprint. */
export function needBlueprint(blueprint: Plan["blueprint"]): Blueprint {
  if (typeof blueprint === "object" && isRecord(blueprint) && "form" in blueprint) checkOwnBlueprint(blueprint);
  else needOneOf("blueprint", blueprint, BLUEPRINT_IDS);
  return blueprintOf({ blueprint });
}
