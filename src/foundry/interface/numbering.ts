import { LIMITS } from "../../rules/limits.js";
import { countCharacters } from "../../rules/text.js";
import { t, tn } from "../i18n.js";

/**
 * Appends the first number that makes the name unused, as in "Trench 1". The name is shortened if the result would be
 * over the length limit.
 */
export function buildNumberedName(name: string, taken: string[], firstNumber = 1): string {
  const letters = [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment);
  for (let number = firstNumber; ; number++) {
    const maxLetters = LIMITS.name - countCharacters(t("Builder.numbered", { blueprint: "", number }));
    const numbered = t("Builder.numbered", { blueprint: letters.slice(0, maxLetters).join(""), number });
    if (!taken.includes(numbered)) return numbered;
  }
}

/** Returns "Gate" if that name is free, or else "Gate 2". If "Gate 2" is given and taken, the result is "Gate 3". */
export const buildUnusedName = (name: string, taken: string[]): string =>
  taken.includes(name) ? buildNumberedName(name.replace(/(?<=\S) \d{1,3}$/, ""), taken, 2) : name;

/** Foundry and GMs number the tokens of a crowd as "Ork 3", "Ork (3)" or "Ork #3". */
export const stripNumber = (name: string): string => name.replace(/(?<=\S)\s+(?:#?\d+|\(\d+\))$/, "");

/** Names a crew after its members, as "Villager ×30" or "Anna and 2 others". */
export function formatCrewName(names: string[]): string {
  const [name = "", ...others] = names;
  if (others.length === 0) return name;
  return others.every((other) => stripNumber(other) === stripNumber(name))
    ? t("Crew.alike", { name: stripNumber(name), count: names.length })
    : tn("Crew.mixed", others.length, { name });
}
