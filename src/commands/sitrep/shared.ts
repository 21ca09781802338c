// The commands on a sitrep share these helpers.
import * as v from "valibot";
import { writeFlags } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { toWho } from "../../state/characters/identity.js";
import { sumHeadcounts } from "../../state/sitrep/headcounts.js";
import { findInPlay, hasLaterEvents } from "../../state/sitrep/in-play.js";
import type { Sitrep, SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { addSitrepEntries, findCurrentSitrep, listSitreps } from "../../state/sitrep/sitreps.js";
import { type CharacterEvent, SitrepEntry, type ZonePresence } from "../../storage/sitrep/entries.js";
import type { Run } from "../../storage/sitrep/record.js";
import { checkJournalHasRoom, checkWriteSucceeded, type CommandContext } from "../command.js";
import { withdrawIfOvertaken } from "../races.js";
import { refuse, requireValidInput } from "../refusal.js";

export const requireSitrep = ({ scene }: CommandContext): Sitrep => findCurrentSitrep(scene) ?? refuse("no-sitrep");

export const requireStartedSitrep = ({ scene }: CommandContext): SitrepInPlay =>
  findInPlay(scene) ?? refuse("no-sitrep");

export function requireRunningSitrep(context: CommandContext): SitrepInPlay {
  const inPlay = requireStartedSitrep(context);
  return inPlay.state.outcome ? refuse("sitrep-over") : inPlay;
}

/**
 * Returns true for the entries that keep the score right and end the sitrep. A full journal still takes them, because
 * the limits on rounds and objectives bound their number.
 */
const isNeededForScore = (entry: SitrepEntry): boolean =>
  entry.type === "event"
    ? ["remove", "retreat", "end", "waves-defeated"].includes(entry.event.type)
    : ["presence", "attach", "pause", "fall"].includes(entry.type);

/**
 * Adds the command's entry to a sitrep's journal. Any `precedingEntries`, which are pairs of an id and an entry, go in
 * the same write, so that either all are stored or none is.
 */
export async function commitToSitrep(
  context: CommandContext,
  sitrep: Sitrep,
  entry: SitrepEntry,
  precedingEntries: [string, SitrepEntry][] = [],
): Promise<void> {
  const { id, scene, journal } = sitrep;
  if (!isNeededForScore(entry)) checkJournalHasRoom(journal.entries.length, "sitrep-full");
  const entries: [string, SitrepEntry][] = [...precedingEntries, [context.id, requireValidInput(SitrepEntry, entry)]];
  await checkWriteSucceeded(context, addSitrepEntries(sitrep, entries));
  await withdrawIfOvertaken({
    ids: entries.map(([entryId]) => entryId),
    before: journal,
    after: listSitreps(scene).find((other) => other.id === id)?.journal,
    updateJournal: (update) => writeFlags(scene, { sitreps: { [id]: update } }),
  });
}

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

export function buildPresenceEntry(
  run: Run,
  round: number,
  present: ZonePresence[],
): Extract<SitrepEntry, { type: "presence" }> {
  return { type: "presence", round, through: round, zones: sumHeadcounts(run, present), present, corrects: false };
}
