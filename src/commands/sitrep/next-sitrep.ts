// This file opens a scene's next sitrep, for the GM's own command and for a defence.
import { computeStableId } from "../../foundry/ids.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import { buildSitrepAddition, findCurrentSitrep, listSitreps, readSitrepIds } from "../../state/sitrep/sitreps.js";
import { buildEntriesUpdate, createEmptyJournal } from "../../storage/journal.js";
import { type Briefing, SitrepEntry } from "../../storage/sitrep/entries.js";
import type { WavePlan } from "../../storage/sitrep/wave-entries.js";
import type { CommandContext } from "../command.js";
import { refuse, requireValidInput } from "../refusal.js";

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
