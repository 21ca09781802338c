// The commands on a preparation share these helpers.
import * as v from "valibot";
import { writeFlags } from "../../foundry/flags.js";
import { MAX_FIGURE } from "../../rules/limits.js";
import { addPreparationEntry, readStoredPreparation } from "../../state/preparation/preparation.js";
import { type Board, buildBoard, type BoardBuilder } from "../../state/seen/board.js";
import { toViewer } from "../../state/seen/viewer.js";
import { PreparationEntry } from "../../storage/preparation/entries.js";
import type { CommandContext } from "../command.js";
import { withdrawIfOvertaken } from "../races.js";
import { refuse, requireValidInput } from "../refusal.js";
import { checkJournalHasRoom, checkWriteSucceeded } from "../writes.js";

export const HoursArgument = v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_FIGURE));

/** Returns the scene's board, filtered to what the sender may know. */
export const requireBoard = ({ scene, user }: CommandContext): Board =>
  buildBoard(scene, toViewer(user)) ?? refuse("no-preparation");

export function requireOpenBoard(context: CommandContext): Board {
  const board = requireBoard(context);
  return board.preparation.attacked ? refuse("attack-begun") : board;
}

export async function commitToPreparation(context: CommandContext, entry: PreparationEntry): Promise<void> {
  const { journal, record } = readStoredPreparation(context.scene) ?? refuse("unreadable");
  const { entries } = journal;
  // Only this preparation's own entries count towards the limit, and a full journal must not stop the GM from ending
  // it.
  if (!context.user.isGM)
    checkJournalHasRoom(entries.length - entries.findIndex(({ id }) => id === record?.id), "preparation-full");
  await checkWriteSucceeded(
    context,
    addPreparationEntry(context.scene, context.id, requireValidInput(PreparationEntry, entry)),
  );
  await withdrawIfOvertaken({
    ids: [context.id],
    before: journal,
    after: readStoredPreparation(context.scene)?.journal,
    updateJournal: (preparation) => writeFlags(context.scene, { preparation }),
  });
}

export const BuilderKey = v.pipe(v.string(), v.maxLength(200));

export const requireBoardBuilder = ({ builders }: Board, key: string): BoardBuilder =>
  builders.find(({ character }) => character.key === key) ?? refuse("not-on-board");
