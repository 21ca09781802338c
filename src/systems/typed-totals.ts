// When a sheet has no total for a skill, the player types one. This file stores those totals in flags.
import * as v from "valibot";
import { readFlag, writeFlags } from "../foundry/flags.js";
import { findActorWithSheet } from "../foundry/tokens.js";
import { DEFAULT_DICE, type Dice } from "../rules/dice/models.js";
import { DICE_OF_FORMAT_1 } from "../storage/migrations/formats.js";
import { findActiveAdapter, getWorldDice } from "./active.js";
import { SkillId, skillTotalSchema } from "./schemas.js";

/**
 * Returns the name of the flag that holds the totals for the world's dice. The plain name `skills` belongs to the dice
 * that format 1 rolled in this game system, so that the totals which were typed then are still found.
 */
export function getTotalsFlagName(): "skills" | `skills-${Dice}` {
  const dice = getWorldDice();
  const systemDice = findActiveAdapter()?.dice ?? DEFAULT_DICE;
  return dice === (DICE_OF_FORMAT_1.includes(systemDice) ? systemDice : DEFAULT_DICE) ? "skills" : `skills-${dice}`;
}

export function readTypedTotal(holder: Actor | TokenDocument | null | undefined, skill: string): number | undefined {
  const stored = holder && readFlag(holder, getTotalsFlagName())?.[skill];
  return v.is(skillTotalSchema(getWorldDice()), stored) ? stored : undefined;
}

/**
 * Stores a typed total on the actor, or on the token if there is no actor with a sheet. Does nothing if this user may
 * not change that document.
 */
export async function saveTypedTotal(
  actor: Actor | null,
  skill: string,
  total: number,
  token?: TokenDocument | null,
): Promise<void> {
  const holder = findActorWithSheet(actor) ?? token;
  if (!holder?.isOwner || !v.is(SkillId, skill) || !v.is(skillTotalSchema(getWorldDice()), total)) return;
  await writeFlags(holder, { [getTotalsFlagName()]: { [skill]: total } });
}
