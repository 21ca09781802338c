// These functions roll a weapon's formula for a command, and refuse if Foundry cannot.
import type { Audience } from "../../foundry/audience.js";
import { formatNumber } from "../../foundry/i18n.js";
import { getErrorMessage } from "../../rules/error-message.js";
import type { ThrownDice } from "../../rules/fighting/attack.js";
import { requireFormula } from "../../rules/fighting/formula.js";
import { LARGEST_STORED } from "../../storage/values.js";
import { rollFormula } from "../../systems/own-dice.js";
import { refuse } from "../refusal.js";

/** Rolls a formula, and rounds its total down. A total that is too high to store is refused. */
export async function rollOrRefuse(formula: string, audience: Audience): Promise<ThrownDice> {
  const thrown = await rollFormula(formula, audience).catch((error: unknown) =>
    refuse("formula-failed", { formula, reason: getErrorMessage(error) }),
  );
  if (!(thrown.total <= LARGEST_STORED)) refuse("formula-too-high", { formula, max: formatNumber(LARGEST_STORED) });
  return { ...thrown, total: Math.max(-LARGEST_STORED, Math.floor(thrown.total)) };
}

/** Rolls a formula as a person typed it. The result is never below 0. */
export const rollAmount = async (formula: string, audience: Audience): Promise<number> =>
  Math.max(0, (await rollOrRefuse(requireFormula(formula), audience)).total);
