// The commands on a preparation share these helpers.
import * as v from "valibot";
import { MAX_FIGURE } from "../../rules/limits.js";
import { addToPreparation, storedPreparation } from "../../state/preparation/preparation.js";
import { boardOf, type Board } from "../../state/seen/board.js";
import { viewerOf } from "../../state/seen/viewer.js";
import { PreparationEntry } from "../../storage/preparation/entries.js";
import { needRoom, needWritten, type Context } from "../command.js";
import { needSound, refuse } from "../refusal.js";

export const GivenHours = v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_FIGURE));

/** Returns the scene's board, filtered to what the sender may know. */
export const needBoard = ({ scene, user }: Context): Board =>
  boardOf(scene, viewerOf(user)) ?? refuse("no-preparation");

export function needOpenBoard(context: Context): Board {
  const board = needBoard(context);
  return board.preparation.attacked ? refuse("attack-begun") : board;
}

export async function commitToPreparation(context: Context, entry: PreparationEntry): Promise<void> {
  const { journal, record } = storedPreparation(context.scene) ?? refuse("unreadable");
  const { entries } = journal;
  // Only this preparation's own entries count towards the limit, and a full journal must not stop the GM from ending
  // it.
  if (!context.user.isGM)
    needRoom(entries.length - entries.findIndex(({ id }) => id === record?.id), "preparation-full");
  await needWritten(context, addToPreparation(context.scene, context.id, needSound(PreparationEntry, entry)));
}
