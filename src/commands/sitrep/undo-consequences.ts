import { computeStableId } from "../../foundry/ids.js";
import { isEventTrue, listAutomaticEvents, listRecordsOfEvent } from "../../state/sitrep/automatic-events.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import type { CommandContext } from "../command.js";
import { commitToSitrep, requireSitrep } from "./shared.js";

/** Lists the ids of the events that Dig In recorded by itself, that still count, and that are still true. */
function listTrueAutomaticEventIds(scene: Scene): string[] {
  const inPlay = findInPlay(scene);
  if (!inPlay?.run.events.length) return [];
  return listAutomaticEvents(inPlay.run)
    .filter((event) => isEventTrue(inPlay, event))
    .flatMap((event) => listRecordsOfEvent(inPlay, event))
    .flatMap(({ id, isAutomatic }) => (isAutomatic && inPlay.run.events.some((event) => event.id === id) ? id : []));
}

/**
 * Runs an Undo of damage, and then undoes the events that the damage had led to, such as a defeat. Healing or mending
 * does not do that, because it happens afterwards.
 */
export async function undoWithConsequences(context: CommandContext, undo: () => Promise<void>): Promise<void> {
  const before = listTrueAutomaticEventIds(context.scene);
  await undo();
  const after = listTrueAutomaticEventIds(context.scene);
  for (const event of before.filter((id) => !after.includes(id)))
    await commitToSitrep({ ...context, id: computeStableId("undo", event) }, requireSitrep(context), {
      type: "undo",
      event,
    });
}
