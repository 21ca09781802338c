// The commands on a sitrep share these helpers.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { whoIs } from "../../foundry/tokens.js";
import { headcountsOf } from "../../state/sitrep/headcounts.js";
import { hasLaterEvents, inPlayOn } from "../../state/sitrep/in-play.js";
import type { Sitrep, SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { addToSitrep, currentSitrep } from "../../state/sitrep/sitreps.js";
import { type CharacterEvent, InZone, SitrepEntry } from "../../storage/sitrep/entries.js";
import type { Run } from "../../storage/sitrep/record.js";
import { type Context, needRoom, needWritten } from "../command.js";
import { needSound, refuse } from "../refusal.js";

export const needSitrep = ({ scene }: Context): Sitrep => currentSitrep(scene) ?? refuse("no-sitrep");

export const needStarted = ({ scene }: Context): SitrepInPlay => inPlayOn(scene) ?? refuse("no-sitrep");

export function needRunning(context: Context): SitrepInPlay {
  const inPlay = needStarted(context);
  return inPlay.state.outcome ? refuse("sitrep-over") : inPlay;
}

/**
 * Adds the command's entry to a sitrep's journal. Any `precedingEntries`, which are pairs of an id and an entry, go in
 * the same write, so that either all are stored or none is.
 */
export function commitToSitrep(
  context: Context,
  sitrep: Sitrep,
  entry: SitrepEntry,
  precedingEntries: [string, SitrepEntry][] = [],
): Promise<void> {
  needRoom(sitrep.journal.entries.length, "sitrep-full");
  return needWritten(context, addToSitrep(sitrep, [...precedingEntries, [context.id, needSound(SitrepEntry, entry)]]));
}

export const Later = v.optional(v.picklist(["keep", "drop"]));

/**
 * Returns the round for an event, and the ids of the later events that it drops. While a rewound combat hides events
 * from later rounds, only the GM may record an event, and must say whether to keep or drop those later events.
 */
export function needTiming(
  { user }: Context,
  inPlay: SitrepInPlay,
  later: v.InferOutput<typeof Later>,
): { round: number; drops: string[] } {
  const { round, run } = inPlay;
  if (inPlay.unrecorded !== null) refuse("round-unrecorded", { round: inPlay.unrecorded });
  if (hasLaterEvents(inPlay) && !(user.isGM && later)) refuse(user.isGM ? "later-events" : "rewound");
  return { round, drops: later === "drop" ? run.events.filter((event) => event.round > round).map(idOf) : [] };
}

/** Records a character's action other than an Interact. */
export function commitDeed(
  context: Context,
  inPlay: SitrepInPlay,
  token: TokenDocument,
  event: CharacterEvent,
  later?: v.InferOutput<typeof Later>,
): Promise<void> {
  const timing = needTiming(context, inPlay, later);
  return commitToSitrep(context, inPlay.sitrep, { type: "deed", ...timing, who: whoIs(token), event });
}

export function presenceEntry(run: Run, round: number, present: InZone[]): Extract<SitrepEntry, { type: "presence" }> {
  return { type: "presence", round, through: round, zones: headcountsOf(run, present), present, corrects: false };
}
