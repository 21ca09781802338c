// This file leads from one sitrep to the next on the same scene.
import { deleteCombats } from "../../foundry/combats.js";
import { t, tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { listMarkedObjectives } from "../../state/seen/sitrep.js";
import { listSeenWaitingWaves } from "../../state/seen/waves.js";
import { listSeenZones } from "../../state/seen/zones.js";
import { getChosenPreset } from "../../state/sitrep/sitreps.js";
import { showQuestion } from "../framework/ask.js";
import { submitCommand } from "../framework/submit-command.js";
import { createTextForRun } from "./question-text.js";
import { requireSeenInPlay } from "./require-in-play.js";

function describeNextSitrepQuestion(scene: Scene): string[] {
  const { length } = listSeenWaitingWaves(scene);
  return [t("GmTools.nextHint"), ...(length > 0 ? [tn("GmTools.wavesWait", length)] : [])];
}

async function clearObjectivesAndZones(scene: Scene): Promise<void> {
  await submitCommand(scene, "clearObjectives", { tokens: listMarkedObjectives(scene).map(idOf) });
  const zones = listSeenZones(scene).map(idOf);
  if (zones.length > 0) await submitCommand(scene, "clearZones", { zones });
}

/** Archives the sitrep and opens the next one, if the GM agrees. Returns whether the GM agreed. */
export async function offerNextSitrep(scene: Scene): Promise<boolean> {
  const inPlay = requireSeenInPlay(scene);
  const { sitrep, combat } = inPlay;
  const { answer, isTicked: endsCombat } = await showQuestion({
    title: t("Next.label.newSitrep"),
    text: createTextForRun(inPlay, () => describeNextSitrepQuestion(scene)),
    option: !!combat && { label: t("GmTools.endCombat"), on: false },
    answers: { clear: t("GmTools.clearObjectives"), keep: t("GmTools.keepObjectives") },
  });
  if (!answer) return false;
  const { rounds } = sitrep;
  const { mode, name: preset } = getChosenPreset(sitrep);
  // The next sitrep keeps the same mode if the objectives are kept, because they were laid out for that mode.
  const briefing =
    answer === "keep" ? { mode, duration: sitrep.duration, ...(preset && { preset }), ...(rounds && { rounds }) } : {};
  // Waiting waves carry over to the next sitrep. Otherwise their tokens would stay hidden, with nothing to recall them.
  await submitCommand(scene, "newSitrep", { briefing, waves: answer === "keep" ? "same-zones" : "in-place" });
  if (answer === "clear") await clearObjectivesAndZones(scene);
  if (endsCombat && combat) await deleteCombats([combat]);
  return true;
}
