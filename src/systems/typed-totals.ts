// When a sheet has no total for a skill, the player types one. This file stores those totals in flags.
import * as v from "valibot";
import { readFlag, writeFlags } from "../foundry/flags.js";
import { withSheet } from "../foundry/tokens.js";
import { type Dice, USUAL_DICE } from "../rules/dice/models.js";
import { DICE_OF_FORMAT_1 } from "../storage/migrations/formats.js";
import { activeAdapter, worldDice } from "./active.js";
import { SkillId, totalOf } from "./shapes.js";

/** Returns the name of the flag that holds the totals for the world's dice. */
export function totalsFlag(): "skills" | `skills-${Dice}` {
  const dice = worldDice();
  const systemDice = activeAdapter()?.dice ?? USUAL_DICE;
  return dice === (DICE_OF_FORMAT_1.includes(systemDice) ? systemDice : USUAL_DICE) ? "skills" : `skills-${dice}`;
}

export function typedTotal(holder: Actor | TokenDocument | null | undefined, skill: string): number | undefined {
  const stored = holder && readFlag(holder, totalsFlag())?.[skill];
  return v.is(totalOf(worldDice()), stored) ? stored : undefined;
}

/**
 * Stores a typed total on the actor, or on the token if there is no actor with a sheet. Does nothing if this user may
 * not change that document.
 */
export async function rememberTotal(
  actor: Actor | null,
  skill: string,
  total: number,
  token?: TokenDocument | null,
): Promise<void> {
  const holder = withSheet(actor) ?? token;
  if (!holder?.isOwner || !v.is(SkillId, skill) || !v.is(totalOf(worldDice()), total)) return;
  await writeFlags(holder, { [totalsFlag()]: { [skill]: total } });
}
