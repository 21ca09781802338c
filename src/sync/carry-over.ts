// Before format 3, the GM's marks were stored on the tokens alone, and the stand-in's flag did not name its actor. This
// file converts both, once for each world. A second conversion would adopt whatever players have written since.
import { hasFlag, readFlag, readRawFlags, writeFlags } from "../foundry/flags.js";
import { idOf } from "../foundry/ids.js";
import { MODULE_ID } from "../foundry/module.js";
import { isObjective, isStandIn } from "../foundry/tokens.js";
import { isTokenMarkName } from "../storage/flags.js";

export const needsCarryOver = (): boolean => game.user.isGM && !game.settings.get(MODULE_ID, "carriedOver");

const pickMarks = (token: TokenDocument): Record<string, unknown> =>
  Object.fromEntries(Object.entries(readRawFlags(token)).filter(([name]) => isTokenMarkName(name)));

async function copyMarksToScene(scene: Scene): Promise<void> {
  const stored = readFlag(scene, "tokenMarks") ?? {};
  const marked = scene.tokens.filter((token) => Object.keys(pickMarks(token)).length > 0 && !(idOf(token) in stored));
  if (marked.length > 0)
    await writeFlags(scene, { tokenMarks: Object.fromEntries(marked.map((token) => [idOf(token), pickMarks(token)])) });
}

/** An actor with an old flag is a stand-in if Dig In's tokens use it. Otherwise it is a duplicate that the GM made. */
const isUsedAsStandIn = ({ id }: Actor): boolean =>
  game.scenes.some(({ tokens }) =>
    tokens.some((token) => token.actorId === id && (isObjective(token) || hasFlag(token, "pc"))),
  );

export async function carryOverOldFlags(): Promise<void> {
  for (const scene of game.scenes.contents) await copyMarksToScene(scene);
  for (const actor of game.actors.filter((other) => typeof readFlag(other, "standIn") === "number")) {
    if (!isStandIn(actor) && isUsedAsStandIn(actor)) await writeFlags(actor, { standIn: idOf(actor) });
  }
  await game.settings.set(MODULE_ID, "carriedOver", true);
}
