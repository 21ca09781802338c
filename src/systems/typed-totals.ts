// Skill totals that no sheet gives, kept once they have been typed.
import * as v from "valibot";
import { flagsOf, writeFlags } from "../foundry/flags.js";
import { withSheet } from "../foundry/tokens.js";
import { USUAL_DICE } from "../rules/dice/models.js";
import { DICE_OF_FORMAT_1 } from "../storage/migrations/formats.js";
import { activeAdapter, worldDice } from "./active.js";
import { SkillId, totalOf } from "./shapes.js";

/** Each kind of dice has its own flag, because a d100 target of 40 must not become a d20 bonus of +40. */
export function totalsFlag(): string {
  const dice = worldDice();
  const own = activeAdapter()?.dice ?? USUAL_DICE;
  return dice === (DICE_OF_FORMAT_1.includes(own) ? own : USUAL_DICE) ? "skills" : `skills-${dice}`;
}

export function typedTotal(holder: Actor | TokenDocument | null | undefined, skill: string): number | undefined {
  const stored = (flagsOf(holder ?? {})[totalsFlag()] as Record<string, unknown> | undefined)?.[skill];
  return v.is(totalOf(worldDice()), stored) ? stored : undefined;
}

/** Does nothing for a user who may not change the actor. */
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
