// Whose dice make a test: the game system's, or our own.
import * as v from "valibot";
import type { Audience } from "../foundry/audience.js";
import { createQueue } from "../foundry/queue.js";
import { setting } from "../foundry/settings.js";
import { withSheet } from "../foundry/tokens.js";
import type { Terms } from "../rules/dice/model.js";
import { modelOf, type Check } from "../rules/dice/models.js";
import { sumModifiers } from "../rules/dice/modifiers.js";
import { adapterForSheets, worldDice } from "./active.js";
import type { RollRequest } from "./adapter.js";
import { guardedAsync } from "./guard.js";
import { rollOwn } from "./own-dice.js";
import { checkOf, totalOf } from "./shapes.js";
import { system } from "./system.js";

interface How {
  /** No prompt is opened, and nothing is posted. */
  quiet?: boolean;
  /** With the system's own prompt. Without this, the user's setting says. */
  throughSystem?: boolean;
  audience?: Audience;
}

/** One at a time, since opening a second prompt cancels the first in Lancer. */
const prompts = createQueue();

export const canRollThroughSystem = (actor: Actor | null): boolean => !!withSheet(actor) && !!adapterForSheets()?.roll;

/** Nothing, for dice that have no DC. */
const worldDc = (): { dc?: number } => (modelOf(worldDice()).hasDc ? { dc: setting("dc") } : {});

/** All that the test is made with, including what the sheet adds to the request. */
export function termsOf({ actor, skill, modifier, dc, advantage, disadvantage }: Omit<RollRequest, "title">): Terms {
  const onSheet = system.edgeOf(actor, skill.id);
  return {
    total: skill.total,
    modifier: sumModifiers([modifier, system.standingModifier(actor)]),
    dc: dc ?? worldDc().dc,
    advantage: advantage ?? onSheet.advantage,
    disadvantage: disadvantage ?? onSheet.disadvantage,
  };
}

/** Undefined leaves it to our own dice. */
async function rollInSystem(
  request: RollRequest & { actor: Actor },
  { quiet = false, throughSystem }: How,
): Promise<Check | null | undefined> {
  const adapter = adapterForSheets();
  const answer = v.nullish(checkOf(worldDice()));
  const checked = (roll: () => unknown): Promise<Check | null | undefined> =>
    guardedAsync("roll", async () => v.parse(answer, await roll()));
  const wantsPrompt = !quiet && (throughSystem ?? setting("systemRolls"));
  if (wantsPrompt && adapter?.roll) return prompts.enqueue(() => checked(() => adapter.roll?.(request)));
  return checked(() => adapter?.rollAtOnce?.({ ...request, quiet }));
}

/** Null when the player cancels the system's prompt. */
export async function rollTest(asked: RollRequest, how: How = {}): Promise<Check | null> {
  v.assert(totalOf(worldDice()), asked.skill.total);
  const request = { ...worldDc(), ...asked };
  const actor = withSheet(request.actor);
  const check = actor ? await rollInSystem({ ...request, actor }, how) : undefined;
  return check === undefined ? rollOwn(worldDice(), termsOf(request), how.audience ?? "everyone") : check;
}
