// This task hides the tokens that have been extracted, and brings back any whose extraction no longer counts.
import { flagged, readFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isExtracted } from "../../foundry/tokens.js";
import { updateAll } from "../../foundry/writes.js";
import { extractionsOf } from "../../state/sitrep/carrying.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import type { UpkeepTask } from "../upkeep-task.js";

/**
 * The flag `extracted` records whether the token was hidden before, so that a token which was hidden anyway stays so.
 */
const wasHidden = (token: TokenDocument): boolean => readFlag(token, "extracted") === "hidden";

/** Builds the update that puts an extracted token back on the map. */
export const returned = (token: TokenDocument): object => ({
  hidden: wasHidden(token),
  ...flagged({ extracted: null }),
});

/** Each extracted token is hidden only once, so a token that the GM then reveals by hand stays revealed. */
function syncExtractions(scene: Scene): Promise<void> {
  const inPlay = inPlayOn(scene);
  const extractedIds = inPlay
    ? extractionsOf(inPlay).flatMap(({ token, objective, secures }) => (secures ? [token, objective] : token))
    : [];
  const updates = scene.tokens
    .filter((token) => extractedIds.includes(idOf(token)) !== isExtracted(token))
    .map((token) => {
      const hideUpdate = { hidden: true, ...flagged({ extracted: token.hidden ? "hidden" : "shown" }) };
      return { _id: idOf(token), ...(isExtracted(token) ? returned(token) : hideUpdate) };
    });
  return updateAll(scene, "Token", updates);
}

export const extractionsTask: UpkeepTask = { runsAfter: ["anything", "sceneJournals"], run: syncExtractions };
