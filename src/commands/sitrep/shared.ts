// The commands on a sitrep share these helpers.
import { type FlagUpdates, writeFlags } from "../../foundry/flags.js";
import { sumHeadcounts } from "../../state/sitrep/headcounts.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import type { Sitrep, SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { addSitrepEntries, findCurrentSitrep, listSitreps } from "../../state/sitrep/sitreps.js";
import { SitrepEntry, type ZonePresence } from "../../storage/sitrep/entries.js";
import type { Run, Wave } from "../../storage/sitrep/record.js";
import type { CommandContext } from "../command.js";
import { withdrawIfOvertaken } from "../races.js";
import { refuse, requireValidInput } from "../refusal.js";
import { checkJournalHasRoom, checkWriteSucceeded } from "../writes.js";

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

/** Builds the entry that records who stood in which zone as a round ended. */
export function buildPresenceEntry(
  run: Run,
  round: number,
  present: ZonePresence[],
): Extract<SitrepEntry, { type: "presence" }> {
  return { type: "presence", round, through: round, zones: sumHeadcounts(run, present), present, corrects: false };
}

export const requireWave = ({ waves }: Sitrep, id: string): Wave =>
  waves.find((wave) => wave.id === id) ?? refuse("no-wave");
