// The commands on a sitrep share these helpers.
import * as v from "valibot";
import { type FlagUpdates, writeFlags } from "../../foundry/flags.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { toWho } from "../../state/characters/identity.js";
import { sumHeadcounts } from "../../state/sitrep/headcounts.js";
import { findInPlay, hasLaterEvents } from "../../state/sitrep/in-play.js";
import type { Sitrep, SitrepInPlay } from "../../state/sitrep/sitrep.js";
import {
  addSitrepEntries,
  buildSitrepAddition,
  findCurrentSitrep,
  listSitreps,
  readSitrepIds,
} from "../../state/sitrep/sitreps.js";
import { buildEntriesUpdate, createEmptyJournal } from "../../storage/journal.js";
import { type Briefing, type CharacterEvent, SitrepEntry, type ZonePresence } from "../../storage/sitrep/entries.js";
import type { Run } from "../../storage/sitrep/record.js";
import type { WavePlan } from "../../storage/sitrep/wave-entries.js";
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
 * Adds the command's entry to a sitrep's journal. Any `precedingEntries`, which are pairs of an id and an entry, and
 * any other `flags` of the scene go in the same write, so that either all are stored or none is.
 */
export async function commitToSitrep(
  context: CommandContext,
  sitrep: Sitrep,
  entry: SitrepEntry,
  { precedingEntries = [], flags }: { precedingEntries?: [string, SitrepEntry][]; flags?: FlagUpdates } = {},
): Promise<void> {
  const { id, scene, journal } = sitrep;
  if (!isNeededForScore(entry)) checkJournalHasRoom(journal.entries.length, "sitrep-full");
  const entries: [string, SitrepEntry][] = [...precedingEntries, [context.id, requireValidInput(SitrepEntry, entry)]];
  await checkWriteSucceeded(context, addSitrepEntries(sitrep, entries, flags));
  await withdrawIfOvertaken({
    ids: entries.map(([entryId]) => entryId),
    before: journal,
    after: listSitreps(scene).find((other) => other.id === id)?.journal,
    updateJournal: (update) => writeFlags(scene, { sitreps: { [id]: update } }),
  });
}

/** Returns the id that a wave has in a sitrep which was opened with it. */
const getOpeningWaveId = (sitrep: string, index: number): string => computeStableId(sitrep, "wave", index);

/** Builds the update to the flag `sitreps` that archives the scene's sitrep, and opens one with the command's id. */
export function buildNextSitrep(
  { id, scene }: CommandContext,
  briefing: Briefing,
  waves: WavePlan[],
): Record<string, unknown> {
  if (!readSitrepIds(scene)) refuse("unreadable");
  const previous = findCurrentSitrep(scene);
  const number = (listSitreps(scene).at(-1)?.number ?? 0) + 1;
  const opened = buildEntriesUpdate(createEmptyJournal<SitrepEntry>(), [
    [id, requireValidInput(SitrepEntry, { type: "open", number, briefing })],
    ...waves.map((plan, index): [string, SitrepEntry] => {
      const wave = getOpeningWaveId(id, index);
      return [wave, requireValidInput(SitrepEntry, { ...plan, type: "wave", wave })];
    }),
  ]);
  const archived =
    previous && buildSitrepAddition(previous, id, { type: "archive", round: findInPlay(scene)?.round ?? 1 });
  return { ...archived, [id]: opened };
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
