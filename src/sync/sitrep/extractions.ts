// This task hides the tokens that have been extracted, and brings back any whose extraction no longer counts.
import { buildFlagData, readFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isExtracted } from "../../foundry/tokens.js";
import { updateSceneDocuments } from "../../foundry/writes.js";
import { listExtractions } from "../../state/sitrep/carrying.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import type { UpkeepTask } from "../upkeep-task.js";

/**
 * The flag `extracted` records whether the token was hidden before, so that a token which was hidden anyway stays so.
 */
const wasHidden = (token: TokenDocument): boolean => readFlag(token, "extracted") === "hidden";

/** Builds the update that puts an extracted token back on the map. */
export const buildReturnUpdate = (token: TokenDocument): object => ({
  hidden: wasHidden(token),
  ...buildFlagData({ extracted: null }),
});

/** Each extracted token is hidden only once, so a token that the GM then reveals by hand stays revealed. */
function syncExtractions(scene: Scene): Promise<void> {
  const inPlay = findInPlay(scene);
  const extractedIds = inPlay
    ? listExtractions(inPlay).flatMap(({ token, objective, secures }) => (secures ? [token, objective] : token))
    : [];
  const updates = scene.tokens
    .filter((token) => extractedIds.includes(idOf(token)) !== isExtracted(token))
    .map((token) => {
      const hideUpdate = { hidden: true, ...buildFlagData({ extracted: token.hidden ? "hidden" : "shown" }) };
      return { _id: idOf(token), ...(isExtracted(token) ? buildReturnUpdate(token) : hideUpdate) };
    });
  return updateSceneDocuments(scene, "Token", updates);
}

export const extractionsTask: UpkeepTask = { runsAfter: ["anything", "sceneJournals"], run: syncExtractions };
