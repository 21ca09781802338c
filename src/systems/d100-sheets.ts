// What the sheets of the d100 systems have in common.
import * as v from "valibot";
import { t } from "../foundry/i18n.js";
import { typeOf, Whole } from "./untyped.js";

/** A sheet that is not filled in gives a d100 total of 0 or less, which nobody should roll against. */
export const filledTotal = (total: unknown): number | undefined =>
  v.parse(Whole, total) > 0 ? Number(total) : undefined;

/** The d100 systems know a talent by its name alone. */
export function hasLeapUp(actor: Actor): boolean {
  const letters = (name: string): string => name.toLowerCase().replace(/\P{L}/gu, "");
  const names = ["Leap Up", t("System.leapUp")].map(letters);
  return actor.items.some((item) => typeOf(item) === "talent" && names.includes(letters(item.name)));
}
