import * as v from "valibot";
import { SKILLS } from "../../rules/dice/skills.js";
import { ADDON_IDS, ENTRANCES } from "../../rules/works/addons.js";
import { ART_STYLES, FORMS } from "../../rules/works/blueprint.js";
import { BLUEPRINT_IDS } from "../../rules/works/blueprints.js";
import type { Plan } from "../../rules/works/plan.js";
import { Count, keyed, Label, Positive, Signed } from "../values.js";

const StoredBlueprint = v.object({
  name: Label,
  form: v.picklist(FORMS),
  art: v.picklist(ART_STYLES),
  dos: Count,
  hours: Positive,
  capacity: v.nullable(Positive),
  cover: v.nullable(Count),
  tests: keyed(v.picklist(SKILLS), Signed),
  repeatable: v.boolean(),
  bareHands: v.nullable(Signed),
  addons: keyed(v.picklist(ADDON_IDS), Count),
});

/** Types of entrance are keys in a flag, where a dot would nest, so they come from a list. */
const Taken = v.union([v.boolean(), Count, keyed(v.picklist(ENTRANCES), Count)]);

export const StoredPlan: v.GenericSchema<unknown, Plan> = v.object({
  blueprint: v.union([v.picklist(BLUEPRINT_IDS), StoredBlueprint]),
  addons: v.optional(keyed(v.picklist(ADDON_IDS), Taken)),
  building: v.optional(v.object({ cover: Count, capacity: Positive, attic: v.optional(v.boolean()) })),
});
