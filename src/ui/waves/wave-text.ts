// This file describes waves in words, for both cards and pages.
import { formatList, t, tn } from "../../foundry/i18n.js";
import { LIMITS } from "../../rules/limits.js";
import { findFixedCount, sumFixedCounts } from "../../rules/sitrep/wave-size.js";
import { formatTokenName } from "../../state/seen/names.js";
import { listSeenTokensById } from "../../state/seen/tokens.js";
import { listSeenWaitingWaves } from "../../state/seen/waves.js";
import { countPcsForWaves, listMissingActors } from "../../state/sitrep/waves.js";
import type { Wave } from "../../storage/sitrep/record.js";
import type { WaveActor, WavePlan } from "../../storage/sitrep/wave-entries.js";
import { formatCounted } from "../fighting/crowd-text.js";

/** A wave's name is made from these fields. `number` is 2 when a wave comes for the second time, and so on. */
interface WaveLabel extends Pick<WavePlan, "name" | "round" | "afterLoss"> {
  repeat?: { number: number };
}

/** A wave without a name is named after when it is due. That text has a different form within a sentence. */
export function formatWaveName(
  { name, round, afterLoss, repeat }: WaveLabel,
  form: "title" | "within" = "title",
): string {
  if (name) return repeat ? t("Waves.repeatName", { name, number: repeat.number }) : name;
  return t(`Waves.${afterLoss ? "unnamedAfterLoss" : "unnamed"}.${form}`, { round });
}

export function formatWaveActor({ name, count, perPc }: Omit<WaveActor, "actor">): string {
  const counted = count === "1" && !perPc ? name : formatCounted(name, count);
  return perPc ? t("Waves.countedPerPc", { counted }) : counted;
}

/** Multiplies out a fixed count for each PC, so that the GM reads how many will come. Dice are left as they are. */
function countForSquad(scene: Scene, actor: WaveActor): WaveActor {
  if (!actor.perPc || findFixedCount(actor) === undefined) return actor;
  return { ...actor, count: String(sumFixedCounts([actor], countPcsForWaves(scene))), perPc: false };
}

/** Labels the button that brings on a wave. The label names who comes, to tell apart two waves of one round. */
export function describeWaveButton(scene: Scene, wave: Wave): string {
  const [name, ...others] = listSeenTokensById(scene, wave.tokens).map((token) => formatTokenName(token));
  const placed = others.length > 0 ? tn("Waves.andMore", others.length, { name: name ?? "" }) : name;
  const actors = wave.actors.map((actor) => formatWaveActor(countForSquad(scene, actor)));
  const names = formatList([...actors, ...(placed ? [placed] : [])]);
  return t("Waves.bringOnNamed", { wave: formatWaveName(wave, "within"), names });
}

/** Says what would keep a wave from arriving. */
export function listWaveProblems(scene: Scene, wave: Wave): string[] {
  const names = listMissingActors(wave).map(({ name }) => name);
  const count = wave.tokens.length + sumFixedCounts(wave.actors, countPcsForWaves(scene));
  const params = { wave: formatWaveName(wave, "within"), names: formatList(names), limit: LIMITS.crowd };
  return [
    ...(names.length > 0 ? [tn("Waves.missing", names.length, params)] : []),
    ...(wave.actors.length > 0 && count > LIMITS.crowd ? [t("Waves.tooLarge", { ...params, count })] : []),
  ];
}

export const listAllWaveProblems = (scene: Scene): string[] =>
  listSeenWaitingWaves(scene).flatMap((wave) => listWaveProblems(scene, wave));
