// Hides the tokens that have left the map, and brings back those whose leaving no longer counts.
import { flagged, readFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isExtracted } from "../../foundry/tokens.js";
import { updateAll } from "../../foundry/writes.js";
import { extractionsOf } from "../../state/sitrep/carrying.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import type { UpkeepTask } from "../upkeep-task.js";

/** The token's flag `extracted` says what it was before, so that one which was hidden anyway stays so. */
const wasHidden = (token: TokenDocument): boolean => readFlag(token, "extracted") === "hidden";

/** The update that puts a token back on the map. */
export const returned = (token: TokenDocument): object => ({
  hidden: wasHidden(token),
  ...flagged({ extracted: null }),
});

/** Each is hidden once, so one that the GM then reveals by hand stays revealed. */
function syncExtractions(scene: Scene): Promise<void> {
  const inPlay = inPlayOn(scene);
  const gone = inPlay
    ? extractionsOf(inPlay).flatMap(({ token, objective, secures }) => (secures ? [token, objective] : token))
    : [];
  const updates = scene.tokens
    .filter((token) => gone.includes(idOf(token)) !== isExtracted(token))
    .map((token) => {
      const leaving = { hidden: true, ...flagged({ extracted: token.hidden ? "hidden" : "shown" }) };
      return { _id: idOf(token), ...(isExtracted(token) ? returned(token) : leaving) };
    });
  return updateAll(scene, "Token", updates);
}

export const extractionsTask: UpkeepTask = { runsAfter: ["anything", "sceneJournals"], run: syncExtractions };
