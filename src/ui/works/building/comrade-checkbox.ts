import { t } from "../../../foundry/i18n.js";
import { ownsActor } from "../../../foundry/ownership.js";
import { readRulings } from "../../../foundry/settings.js";
import type { Character } from "../../../state/characters/identity.js";
import { hasComrade, listComradeTokens } from "../../../state/seen/comrades.js";
import { formatModifier } from "../../rolls/dice-text.js";

/** Every page shows the same value in its Comrade checkbox. The box is locked where a Comrade's token decides it. */
export interface ComradeView {
  label: string;
  on: boolean;
  locked: boolean;
}

export const buildComradeView = (scene: Scene, character: Character): ComradeView => ({
  label: t("Character.comrade", { bonus: formatModifier(readRulings().comradeBonus) }),
  on: hasComrade(scene, character),
  locked: !ownsActor(game.user, character.actor) || listComradeTokens(scene, character).length > 0,
});
