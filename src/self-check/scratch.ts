// All that the self-check makes is flagged, so that it is found again even if the page was closed halfway.
import { drained } from "../commands/transport/queue.js";
import { flagged, rawFlagsOf, readFlag } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { isStandIn } from "../foundry/tokens.js";
import { untilDone } from "../foundry/writes.js";
import { FLAG_FORMAT } from "../storage/flag-values.js";

/** As a `sample`, a stranded scene is deleted by the clean-up button too. */
export const scratchFlags = (): { flags: object } => flagged({ scratch: true, sample: FLAG_FORMAT });

const isScratch = (document: { flags: object }): boolean => rawFlagsOf(document).scratch === true;

/** Remembered, as cards name their scene and outlive it. */
const sceneIds = new Set<string>();

function left(): Record<"scenes" | "combats" | "actors" | "messages", string[]> {
  const scenes = game.scenes.filter(isScratch).map(idOf);
  for (const id of scenes) sceneIds.add(id);
  const isOurs = (message: ChatMessage): boolean =>
    isScratch(message) || sceneIds.has(readFlag(message, "card")?.scene ?? "");
  return {
    scenes,
    combats: game.combats.filter(isScratch).map(idOf),
    actors: game.actors.filter(isScratch).map(idOf),
    messages: game.messages.filter(isOurs).map(idOf),
  };
}

export const leftovers = (): Record<string, number> =>
  Object.fromEntries(Object.entries(left()).map(([kind, ids]) => [kind, ids.length]));

/**
 * The steps that delete it all, each to be tried whether or not those before it worked. Scenes go before combats, as
 * ending the combat of a sitrep that is still there asks the GM a question.
 */
export function sweeping(spared?: Scene): (() => Promise<void>)[] {
  const remove = (kind: keyof ReturnType<typeof left>, write: (ids: string[]) => Promise<unknown>) => () =>
    untilDone(() => left()[kind].filter((id) => id !== spared?.id), write);
  return [
    drained,
    remove("scenes", (ids) => Scene.deleteDocuments(ids)),
    remove("combats", (ids) => Combat.deleteDocuments(ids)),
    remove("actors", (ids) => Actor.deleteDocuments(ids)),
    remove("messages", (ids) => ChatMessage.deleteDocuments(ids)),
  ];
}

/** The actor that was made for the scratch objectives, unless one of the world's own has taken to it meanwhile. */
export async function deleteUnusedStandIn(): Promise<void> {
  const isUsed = game.scenes.some(({ tokens }) => tokens.some(({ actor }) => isStandIn(actor)));
  for (const actor of isUsed ? [] : game.actors.filter(isStandIn)) await actor.delete();
}
