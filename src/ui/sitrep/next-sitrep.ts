// This file leads from one sitrep to the next on the same scene.
import { refuse } from "../../commands/refusal.js";
import { t, tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { markedObjectives, seenInPlay, seenWaves } from "../../state/seen/sitrep.js";
import { seenTokensById } from "../../state/seen/tokens.js";
import { seenZones } from "../../state/seen/zones.js";
import { chosenPreset } from "../../state/sitrep/sitreps.js";
import type { Wave } from "../../storage/sitrep/record.js";
import { ask } from "../framework/ask.js";
import { order } from "../framework/order.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { whileInPlay } from "./previews.js";

const waitingWaves = (scene: Scene): Wave[] =>
  seenWaves(scene).filter(({ from, tokens }) => !from && seenTokensById(scene, tokens).length > 0);

function questionText(scene: Scene): string[] {
  const { length } = waitingWaves(scene);
  return [t("GmTools.nextHint"), ...(length > 0 ? [tn("GmTools.wavesWait", length)] : [])];
}

async function clearMap(scene: Scene): Promise<void> {
  await order(scene, "clearObjectives", { tokens: markedObjectives(scene).map(idOf) });
  const zones = seenZones(scene).map(idOf);
  if (zones.length > 0) await order(scene, "clearZones", { zones });
}

/** Archives the sitrep and opens the next one, if the GM agrees. Returns whether the GM agreed. */
export async function followWithNew(scene: Scene): Promise<boolean> {
  const inPlay = seenInPlay(scene) ?? refuse("no-sitrep");
  const answer = await ask({
    title: t("GmTools.next"),
    text: whileInPlay(inPlay, () => questionText(scene)),
    answers: { clear: t("GmTools.clearObjectives"), keep: t("GmTools.keepObjectives") },
  });
  if (!answer) return false;
  const { sitrep, run } = inPlay;
  const waves = waitingWaves(scene);
  const { mode, name: preset } = chosenPreset(sitrep);
  // The next sitrep keeps the same mode if the objectives are kept, because they were laid out for that mode.
  const briefing = answer === "keep" ? { mode, duration: sitrep.duration, ...(preset && { preset }) } : {};
  await order(scene, "newSitrep", { briefing });
  if (answer === "clear") await clearMap(scene);
  // Waiting waves carry over to the next sitrep. Otherwise their tokens would stay hidden, with nothing to recall them.
  for (const { round, zone, tokens } of waves) {
    const wave = {
      round: Math.max(1, round - run.setup.firstRound + 1),
      zone: answer === "keep" ? zone : null,
      tokens,
    };
    await tryOrWarn(() => order(scene, "setWave", wave));
  }
  return true;
}
