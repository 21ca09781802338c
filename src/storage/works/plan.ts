import * as v from "valibot";
import { SKILLS } from "../../rules/dice/skills.js";
import { ADDON_IDS, ENTRANCES } from "../../rules/works/addons.js";
import { ART_STYLES, BLOCKING_KINDS, FORMS } from "../../rules/works/blueprint.js";
import { BLUEPRINT_IDS } from "../../rules/works/blueprints.js";
import type { Plan } from "../../rules/works/plan.js";
import { Bearing, Count, keyedSchema, Label, Positive, Signed } from "../values.js";

export const StoredBlueprint = v.object({
  name: Label,
  form: v.picklist(FORMS),
  art: v.picklist(ART_STYLES),
  dos: Count,
  hours: Positive,
  capacity: v.nullable(Count),
  cover: v.nullable(Count),
  tests: keyedSchema(v.picklist(SKILLS), Signed),
  repeatable: v.boolean(),
  bareHands: v.nullable(Signed),
  addons: keyedSchema(v.picklist(ADDON_IDS), Count),
  size: v.optional(v.object({ length: Positive, width: Positive })),
  materials: v.optional(keyedSchema(v.string(), Count)),
  concealment: v.optional(Signed),
  height: v.optional(Positive),
  slows: v.optional(v.boolean()),
  stopsLarge: v.optional(v.boolean()),
  mines: v.optional(
    v.object({ count: Count, radius: Count, sparesOwnSide: v.boolean(), pit: v.optional(v.boolean()) }),
  ),
  hp: v.optional(Count),
  armour: v.optional(Count),
  blocks: v.optional(v.picklist(BLOCKING_KINDS)),
  gate: v.optional(v.boolean()),
  raises: v.optional(Count),
  picture: v.optional(Label),
});

/**
 * Types of entrance must come from a fixed list, because they are keys in a flag, where a dot would create a nested
 * object.
 */
const AddonChoice = v.union([v.boolean(), Count, keyedSchema(v.picklist(ENTRANCES), Count)]);

export const StoredPlan: v.GenericSchema<unknown, Plan> = v.object({
  // The schema is chosen lazily, because a union's error would not say which field of a blueprint is wrong.
  blueprint: v.lazy((input) => (typeof input === "string" ? v.picklist(BLUEPRINT_IDS) : StoredBlueprint)),
  length: v.optional(Positive),
  budget: v.optional(Count),
  addons: v.optional(keyedSchema(v.picklist(ADDON_IDS), AddonChoice)),
  building: v.optional(v.object({ cover: Count, capacity: Positive, attic: v.optional(v.boolean()) })),
});

/**
 * Each step is the bearing from one space of a drawn line to the next, in degrees clockwise from the line's own
 * direction.
 */
export const Steps = v.array(Bearing);
