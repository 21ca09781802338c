// This file rolls a test, and decides whether the game system's dice or Dig In's own are used.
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
  /** A quiet roll opens no prompt and posts nothing. */
  quiet?: boolean;
  /** True rolls through the system's own prompt. If the option is left out, the user's setting decides. */
  throughSystem?: boolean;
  audience?: Audience;
}

/** Prompts are opened one at a time, because in Lancer opening a second prompt cancels the first. */
const prompts = createQueue();

export const canRollThroughSystem = (actor: Actor | null): boolean => !!withSheet(actor) && !!adapterForSheets()?.roll;

/** Returns the world's DC as an object to spread, which is empty for dice that have no DC. */
const worldDc = (): { dc?: number } => (modelOf(worldDice()).hasDc ? { dc: setting("dc") } : {});

/** Builds the terms that a test is rolled with, from the request and from what the actor's sheet adds to it. */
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

/** Asks the adapter to roll. Returns null if the player cancels, or undefined if Dig In should roll its own dice. */
async function rollInSystem(
  request: RollRequest & { actor: Actor },
  { quiet = false, throughSystem }: How,
): Promise<Check | null | undefined> {
  const adapter = adapterForSheets();
  const resultSchema = v.nullish(checkOf(worldDice()));
  const rollAndValidate = (roll: () => unknown): Promise<Check | null | undefined> =>
    guardedAsync("roll", async () => v.parse(resultSchema, await roll()));
  const wantsPrompt = !quiet && (throughSystem ?? setting("systemRolls"));
  if (wantsPrompt && adapter?.roll) return prompts.enqueue(() => rollAndValidate(() => adapter.roll?.(request)));
  return rollAndValidate(() => adapter?.rollAtOnce?.({ ...request, quiet }));
}

/** Rolls a test and returns the check, or null if the player cancels the system's prompt. */
export async function rollTest(partialRequest: RollRequest, options: How = {}): Promise<Check | null> {
  v.assert(totalOf(worldDice()), partialRequest.skill.total);
  const request = { ...worldDc(), ...partialRequest };
  const actor = withSheet(request.actor);
  const check = actor ? await rollInSystem({ ...request, actor }, options) : undefined;
  return check === undefined ? rollOwn(worldDice(), termsOf(request), options.audience ?? "everyone") : check;
}
