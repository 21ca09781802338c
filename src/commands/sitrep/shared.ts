// What the commands on a sitrep have in common.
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

/** The entries `before` it go in the same write, so that all are stored or none. */
export function commitToSitrep(
  context: Context,
  sitrep: Sitrep,
  entry: SitrepEntry,
  before: [string, SitrepEntry][] = [],
): Promise<void> {
  needRoom(sitrep.journal.entries.length, "sitrep-full");
  return needWritten(context, addToSitrep(sitrep, [...before, [context.id, needSound(SitrepEntry, entry)]]));
}

export const Later = v.optional(v.picklist(["keep", "drop"]));

/** While a rewind hides later events, only the GM may record one, and must say what becomes of those. */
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

/** Records what a character does besides Interacting. */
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
