// Every document that the self-check creates is flagged as scratch, so that it can be found and deleted even if the
// page was closed halfway through a run.
import { drained } from "../commands/transport/queue.js";
import { buildFlagData, readFlag, readRawFlags } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { isStandIn } from "../foundry/tokens.js";
import { writeUntilDone } from "../foundry/writes.js";
import { FLAG_FORMAT } from "../storage/flag-values.js";

/** Returns the flags of a scratch document. The `sample` flag lets the clean-up button delete a leftover scene too. */
export const buildScratchFlags = (): { flags: object } => buildFlagData({ scratch: true, sample: FLAG_FORMAT });

const isScratch = (document: { flags: object }): boolean => readRawFlags(document).scratch === true;

/** The ids of scratch scenes are remembered, because cards refer to their scene by id and outlive it. */
const scratchSceneIds = new Set<string>();

function findLeftoverIds(): Record<"scenes" | "combats" | "actors" | "messages", string[]> {
  const scenes = game.scenes.filter(isScratch).map(idOf);
  for (const id of scenes) scratchSceneIds.add(id);
  const isOurs = (message: ChatMessage): boolean =>
    isScratch(message) || scratchSceneIds.has(readFlag(message, "card")?.scene ?? "");
  return {
    scenes,
    combats: game.combats.filter(isScratch).map(idOf),
    actors: game.actors.filter(isScratch).map(idOf),
    messages: game.messages.filter(isOurs).map(idOf),
  };
}

export const countLeftovers = (): Record<string, number> =>
  Object.fromEntries(Object.entries(findLeftoverIds()).map(([kind, ids]) => [kind, ids.length]));

/**
 * Lists the steps that delete all scratch documents except the `spared` scene. Each step should be tried whether or not
 * the earlier ones worked. Scenes are deleted before combats, because ending the combat of a sitrep that still exists
 * asks the GM a question.
 */
export function listCleanupSteps(spared?: Scene): (() => Promise<void>)[] {
  const buildDeleteStep =
    (kind: keyof ReturnType<typeof findLeftoverIds>, deleteByIds: (ids: string[]) => Promise<unknown>) => () =>
      writeUntilDone(() => findLeftoverIds()[kind].filter((id) => id !== spared?.id), deleteByIds);
  return [
    drained,
    buildDeleteStep("scenes", (ids) => Scene.deleteDocuments(ids)),
    buildDeleteStep("combats", (ids) => Combat.deleteDocuments(ids)),
    buildDeleteStep("actors", (ids) => Actor.deleteDocuments(ids)),
    buildDeleteStep("messages", (ids) => ChatMessage.deleteDocuments(ids)),
  ];
}

/**
 * Deletes the stand-in actor that was created for the scratch objectives, unless one of the world's own tokens has
 * started to use it meanwhile.
 */
export async function deleteUnusedStandIn(): Promise<void> {
  const isUsed = game.scenes.some(({ tokens }) => tokens.some(({ actor }) => isStandIn(actor)));
  for (const actor of isUsed ? [] : game.actors.filter(isStandIn)) await actor.delete();
}
