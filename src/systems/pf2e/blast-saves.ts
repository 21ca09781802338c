// This file rolls a basic save against one of Dig In's blasts.
import * as v from "valibot";
import { getCheckFigure, getRolledValue } from "../../rules/dice/checks.js";
import { toD20Bonus, USUAL_DC } from "../../rules/dice/d20.js";
import { getDegreeByMargin, getUsualShare, type SaveCheck } from "../../rules/fighting/saves.js";
import type { SaveAdapter } from "../adapter.js";
import { callMethod, Integer, readPath } from "../untyped.js";
import { buildCheckOptions, listOwnModifiers } from "./checks.js";
import { PF2E_COVER_BONUS } from "./grades.js";
import { createCoverModifier } from "./modifiers.js";
import { AREA_OPTIONS } from "./sheet-damage.js";

/** A basic save leaves this share of the damage at each degree, from a critical failure up. */
const SHARES_BY_DEGREE = [2, 1, 0.5, 0] as const;

/** A hazard may lack a save, and a vehicle has no Reflex save. */
const findSave = (actor: Actor, kind: string): unknown => callMethod(actor, "getStatistic", kind) ?? undefined;

const readSaveModifier = (actor: Actor, kind: string): number | undefined =>
  v.parse(v.optional(Integer), readPath(findSave(actor, kind), "mod"));

const rollBasicSave: SaveAdapter["roll"] = async (request) => {
  const { actor, skill, modifier, dc = USUAL_DC, save, prompts, quiet } = request;
  // The system always rolls the sheet's modifier, so a typed one is left to Dig In's own dice.
  if (skill.total !== readSaveModifier(actor, skill.id)) return undefined;
  const cover = toD20Bonus(save?.coverModifier ?? 0);
  const other = toD20Bonus(modifier) - cover;
  const coverDegree = (["standard", "greater"] as const).find((degree) => PF2E_COVER_BONUS[degree] === cover);
  const roll = await callMethod(findSave(actor, skill.id), "roll", {
    ...buildCheckOptions(request, skill.label),
    skipDialog: !prompts,
    createMessage: !quiet,
    dc: { value: dc, visible: true },
    extraRollOptions: AREA_OPTIONS,
    modifiers: [...(coverDegree ? [createCoverModifier(coverDegree)] : []), ...listOwnModifiers(other)],
    // A blind roll never asks a GM who rolls dice by hand for a crowd's.
    ...(quiet && { rollMode: "blindroll", messageMode: "blind" }),
  });
  if (roll === null) return null;
  const total = v.parse(Integer, readPath(roll, "total"));
  return { dice: "d20", total, dc, bonus: 0, degree: v.parse(Integer, readPath(roll, "options.degreeOfSuccess")) };
};

/** A total that was typed has no degree from the system, so the degree goes by its margin alone. */
const getDegree = (check: SaveCheck): number =>
  check.degree ?? getDegreeByMargin(getRolledValue(check) - getCheckFigure(check, "dc"));

export const pf2eSaves: SaveAdapter = {
  kinds: ["reflex", "fortitude", "will"],
  totalOf: readSaveModifier,
  roll: rollBasicSave,
  shareOf: (_actor, check, save) =>
    save.negates ? getUsualShare(check, save) : (SHARES_BY_DEGREE[getDegree(check)] ?? 1),
};
