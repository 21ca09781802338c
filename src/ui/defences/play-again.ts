// This file asks the GM before a played scene is put back to how it was prepared.
import { formatNames, t, tn } from "../../foundry/i18n.js";
import { hasBeenPlayed, planReset } from "../../state/defences/play.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { askToConfirm } from "../framework/ask.js";
import { submitCommand } from "../framework/submit-command.js";
import { openBoard } from "../preparation/board-page.js";

function describeReset(scene: Scene): string[] | null {
  if (!hasBeenPlayed(scene)) return null;
  const { isFromSnapshot, rolls, addedWorks, addedZones, addedTokens, combats } = planReset(scene);
  const paragraphs = [
    t(isFromSnapshot ? "Again.fromStart" : "Again.fromNow"),
    rolls > 0 && tn("Again.rolls", rolls),
    t("Again.works"),
    addedWorks.length > 0 && t("Again.addedWorks", { names: formatNames(addedWorks) }),
    addedZones.length > 0 && t("Again.addedZones", { names: formatNames(addedZones.map(({ region }) => region)) }),
    addedTokens.length > 0 && tn("Again.addedTokens", addedTokens.length),
    !!findSeenInPlay(scene) && t("Again.sitrep"),
    combats.length > 0 && tn("Again.combats", combats.length),
    t("Again.stays"),
  ];
  return paragraphs.filter((paragraph) => paragraph !== false);
}

export async function confirmAndPlayAgain(scene: Scene): Promise<void> {
  if (!(await askToConfirm(t("Again.label"), () => describeReset(scene)))) return;
  await submitCommand(scene, "playAgain", {});
  if (findPreparation(scene)) await openBoard(scene);
}
