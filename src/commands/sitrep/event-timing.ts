// This file decides which round an event is recorded in, also when the combat has been rewound.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { toWho } from "../../state/characters/identity.js";
import { hasLaterEvents } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import type { CharacterEvent } from "../../storage/sitrep/entries.js";
import type { CommandContext } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToSitrep } from "./shared.js";

export const LaterEventsArgument = v.optional(v.picklist(["keep", "drop"]));

/**
 * Returns the round for an event, and the ids of the later events that it drops. While a rewound combat hides events
 * from later rounds, only the GM may record an event, and must say whether to keep or drop those later events.
 */
export function requireEventTiming(
  { user }: CommandContext,
  inPlay: SitrepInPlay,
  later: v.InferOutput<typeof LaterEventsArgument>,
): { round: number; drops: string[] } {
  const { round, run, victoryWaitsIn } = inPlay;
  // While a victory waits for the GM, no later round counts, so the event is recorded in the round of that victory.
  if (victoryWaitsIn !== null) return { round: victoryWaitsIn, drops: [] };
  if (inPlay.unrecorded !== null) refuse("round-unrecorded", { round: inPlay.unrecorded });
  if (hasLaterEvents(inPlay) && !(user.isGM && later)) refuse(user.isGM ? "later-events" : "rewound");
  return { round, drops: later === "drop" ? run.events.filter((event) => event.round > round).map(idOf) : [] };
}

/** Records a character's action other than an Interact. */
export function commitCharacterEvent(
  context: CommandContext,
  inPlay: SitrepInPlay,
  token: TokenDocument,
  event: CharacterEvent,
  later?: v.InferOutput<typeof LaterEventsArgument>,
): Promise<void> {
  const timing = requireEventTiming(context, inPlay, later);
  return commitToSitrep(context, inPlay.sitrep, { type: "deed", ...timing, who: toWho(token), event });
}
