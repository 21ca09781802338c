// These helpers build and describe the dice rolls that cards show.
import { refuse } from "../commands/refusal.js";
import { t } from "../foundry/i18n.js";
import { getDiceVisibility, toSeenName } from "../state/seen/names.js";
import type { Viewer } from "../state/seen/viewer.js";
import type { RollFacts } from "../storage/card-values.js";
import type { Answer } from "../storage/requests.js";
import { formatCheck, formatSkill } from "../ui/rolls/dice-text.js";
import { RollsPrompt } from "../ui/rolls/rolls-prompt.js";
import type { CardButtons, CardReader } from "./card-type.js";

export function buildRollFacts(
  scene: Scene,
  { who, skill, check }: Pick<Answer, "who" | "skill" | "check">,
  viewer: Viewer,
): RollFacts {
  return { who: toSeenName(scene, who, viewer), skill, check, seenBy: getDiceVisibility({ who, check }) };
}

/** Returns an id that changes when the roll is re-rolled, so that its card is updated. */
export const identifyRoll = ({ id, rerolledBy }: Answer): string => rerolledBy ?? id;

/** Describes each roll whose dice the reader may see, and leaves out the others. */
export const describeRolls = (rolls: RollFacts[], reader: CardReader): string[] =>
  rolls
    .filter((roll) => reader.seesDice(roll))
    .map(({ who, skill, check }) =>
      t("Card.rolled", { name: reader.nameOf(who), skill: formatSkill(skill), result: formatCheck(check) }),
    );

/** Says how much damage was dealt and, if it was rolled, with which formula. */
export const describeDamageRoll = (damage: string, formula: string | undefined): string =>
  formula ? t("Card.blast.rolled", { damage, formula }) : t("Card.blast.fixed", { damage });

export const ROLLS_BUTTON: CardButtons<"rolls"> = {
  rolls: async () => (await new RollsPrompt().show()).host || refuse("nothing-to-roll"),
};
