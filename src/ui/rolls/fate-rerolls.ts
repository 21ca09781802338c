// This file re-rolls a check for a Fate point with Dig In's own dice.
import { checkGmIsConnected } from "../../commands/transport/send.js";
import { type Audience, listGmsAndOwners } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { replaceRolledValue } from "../../rules/dice/checks.js";
import { type Check, getDiceModel } from "../../rules/dice/models.js";
import { isPc } from "../../state/characters/sides.js";
import { listFailedRolls } from "../../state/seen/requests.js";
import type { RolledCheck } from "../../storage/values.js";
import { throwDice } from "../../systems/own-dice.js";
import type { TokenAction } from "../character/token-action.js";
import { submitCommand } from "../framework/submit-command.js";
import { applyRollMode } from "./roll-form.js";

/** Throws a check's die again, and returns the check with the new die and everything else unchanged. */
export async function rerollDie(check: Check, audience: Audience): Promise<RolledCheck> {
  const die = await throwDice(check.dice, { total: 0, modifier: 0 }, audience);
  return applyRollMode(replaceRolledValue(check, die));
}

/** Lists a PC's Fate re-rolls. Dig In's own dice leave no card of the game system on which to spend the point. */
export function listFateActions(scene: Scene, token: TokenDocument): TokenAction[] {
  const failedRolls = isPc(token)
    ? listFailedRolls(token).filter(({ check }) => getDiceModel(check.dice).rerollsDieOnly)
    : [];
  return failedRolls.map(({ id, kind, check }) => ({
    id: `reroll-${id}`,
    icon: "rotate",
    label: t(`Action.reroll.${kind}`),
    async run() {
      checkGmIsConnected();
      return submitCommand(scene, "amendRoll", { roll: id, check: await rerollDie(check, listGmsAndOwners([token])) });
    },
  }));
}
