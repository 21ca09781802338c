// This file holds the rows and buttons for the waves that have arrived.
import { refuse } from "../../commands/refusal.js";
import { t, tn } from "../../foundry/i18n.js";
import { countHurtTokens, listSeenArrivedWaves, listSeenWaves, measureSeenWave } from "../../state/seen/waves.js";
import { hasLostPercentage } from "../../state/sitrep/waves.js";
import type { Wave } from "../../storage/sitrep/record.js";
import { VolleyPage } from "../fighting/volley-page.js";
import { askToConfirm } from "../framework/ask.js";
import type { Actions } from "../framework/panel.js";
import { submitCommand } from "../framework/submit-command.js";
import { computeMiddleOfTokens, panTo, selectTokens } from "../framework/viewport.js";
import { formatWaveName } from "./wave-text.js";

export interface WaveStrengthRow {
  id: string;
  name: string;
  strength: string;
  /** This text is set once the wave has lost half of its tokens, which is when many GMs test its morale. */
  losses: string | false;
  /** These are the labels of the buttons, which a wave has for as long as any of it stands. */
  buttons: { select: string; volley: string } | false;
}

const HALF_IN_PERCENT = 50;

function buildWaveStrengthRow(scene: Scene, wave: Wave): WaveStrengthRow {
  const strength = measureSeenWave(scene, wave);
  const { length: standing } = strength.standing;
  const params = { wave: formatWaveName(wave, "within") };
  return {
    id: wave.id,
    name: formatWaveName(wave),
    strength: t("Waves.strength", { standing, size: strength.size }),
    losses:
      strength.size > 0 &&
      hasLostPercentage(strength, HALF_IN_PERCENT) &&
      t(standing > 0 ? "Waves.lostHalf" : "Waves.lostAll"),
    buttons: standing > 0 && { select: t("Waves.select", params), volley: t("Waves.volley", params) },
  };
}

/** Of the waves that are wiped out only the latest is listed, so that a long siege does not fill the scoreboard. */
export function listWaveStrengthRows(scene: Scene): WaveStrengthRow[] {
  const rows = listSeenArrivedWaves(scene).map((wave) => buildWaveStrengthRow(scene, wave));
  const lastWipedOut = rows.findLast(({ buttons }) => !buttons);
  return rows.filter((row) => row.buttons || row === lastWipedOut);
}

export const requireSeenWave = (scene: Scene, id: string): Wave =>
  listSeenWaves(scene).find((wave) => wave.id === id) ?? refuse("no-wave");

const listStanding = (scene: Scene, id: string): TokenDocument[] =>
  measureSeenWave(scene, requireSeenWave(scene, id)).standing;

export const buildArrivedWaveActions = (scene: Scene): Actions<"selectWave" | "waveVolley"> => ({
  selectWave(id) {
    const tokens = listStanding(scene, id);
    selectTokens(scene, tokens);
    return panTo(scene, computeMiddleOfTokens(scene, tokens));
  },
  waveVolley(id) {
    selectTokens(scene, listStanding(scene, id));
    return new VolleyPage(scene).show();
  },
});

/** Warns that taking these waves back deletes tokens that have been hurt. The list is empty if none has. */
export function describeHurtTokens(scene: Scene, waves: Wave[]): string[] {
  const count = countHurtTokens(scene, waves);
  return count > 0 ? [tn("Waves.hurt", count)] : [];
}

export async function confirmAndRecallWave(scene: Scene, id: string): Promise<void> {
  const findArrived = (): Wave[] => listSeenArrivedWaves(scene).filter((wave) => wave.id === id);
  const describe = (): string[] | null => (findArrived().length > 0 ? describeHurtTokens(scene, findArrived()) : null);
  if (describe()?.length && !(await askToConfirm(t("Waves.recall"), describe))) return;
  await submitCommand(scene, "recallWave", { wave: id });
}
