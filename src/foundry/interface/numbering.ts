import { charactersIn, LIMITS } from "../../rules/limits.js";
import { t } from "../i18n.js";

/** "Trench 1", or else the first number after that which is not taken. */
export function numberedName(name: string, taken: string[], from = 1): string {
  const letters = [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment);
  for (let number = from; ; number++) {
    const room = LIMITS.name - charactersIn(t("Builder.numbered", { blueprint: "", number }));
    const numbered = t("Builder.numbered", { blueprint: letters.slice(0, room).join(""), number });
    if (!taken.includes(numbered)) return numbered;
  }
}

/** "Gate", or "Gate 2" if that is taken. "Gate 2" goes on to "Gate 3". */
export const unusedName = (name: string, taken: string[]): string =>
  taken.includes(name) ? numberedName(name.replace(/(?<=\S) \d{1,3}$/, ""), taken, 2) : name;
