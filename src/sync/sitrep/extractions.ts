// This task hides the tokens that have been extracted, and brings back any whose extraction no longer counts.
import { readFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { markTokens } from "../../foundry/token-marks.js";
import { isExtracted } from "../../foundry/tokens.js";
import { listExtractions } from "../../state/sitrep/extraction.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import type { UpkeepTask } from "../upkeep-task.js";

/** Builds the update that puts an extracted token back on the map. A token that was hidden anyway stays so. */
export const buildReturnUpdate = (token: TokenDocument): object => ({
  hidden: readFlag(token, "extracted") === "hidden",
});

/**
 * Maps the id of each token that has left the map to whether it was hidden before. A hidden objective cannot be
 * extracted.
 */
function findExtractedTokens(scene: Scene): Map<string, "hidden" | "shown"> {
  const inPlay = findInPlay(scene);
  const extracted = new Map<string, "hidden" | "shown">();
  for (const { token, who, objective, secures } of inPlay ? listExtractions(inPlay) : []) {
    extracted.set(token, who?.hidden ? "hidden" : "shown");
    if (secures) extracted.set(objective, "shown");
  }
  return extracted;
}

/** Each extracted token is hidden only once, so a token that the GM then reveals by hand stays revealed. */
function syncExtractions(scene: Scene): Promise<void> {
  const extracted = findExtractedTokens(scene);
  const markings = scene.tokens
    .filter((token) => extracted.has(idOf(token)) !== isExtracted(token))
    .map((token) => ({
      token,
      marks: { extracted: extracted.get(idOf(token)) ?? null },
      changes: isExtracted(token) ? buildReturnUpdate(token) : { hidden: true },
    }));
  return markTokens(scene, markings);
}

export const extractionsTask: UpkeepTask = { runsAfter: ["anything", "sceneJournals"], run: syncExtractions };
