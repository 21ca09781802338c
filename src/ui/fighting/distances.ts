// This file converts between grid spaces and the distances that users type and read.
import { formatNumber } from "../../foundry/i18n.js";
import { roundOffError } from "../../rules/arithmetic.js";
import { system } from "../../systems/system.js";
import { FieldError, parseNumber, parseWhole } from "../framework/parse-fields.js";

/** A distance is typed in the scene's units if the game system states distances in units, and otherwise in spaces. */
export const getUnitsPerSpace = ({ grid }: Scene): number => (system.wording().space ? grid.distance : 1);

/** Parses a typed distance, and returns it in spaces. */
export function parseSpaces(scene: Scene, text: string, min: number, max: number): number {
  const step = getUnitsPerSpace(scene);
  if (step === 1) return parseWhole(text, min, max);
  const spaces = roundOffError(parseNumber(text, min * step, max * step) / step);
  if (!Number.isInteger(spaces)) throw new FieldError("notMultiple", { text: text.trim(), step: formatNumber(step) });
  return spaces;
}

/** Converts spaces to the distance that the game system's own rules would state, whatever the scene's grid. */
export const toRulebookDistance = (spaces: number): number => spaces * (system.wording().space?.distance ?? 1);
