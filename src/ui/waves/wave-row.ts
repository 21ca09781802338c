// This file builds the view of one wave on the waves page.
import { formatList, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { formatTokenName } from "../../state/seen/names.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { listSeenTokensById } from "../../state/seen/tokens.js";
import { listSeenWaves } from "../../state/seen/waves.js";
import { listSeenZones } from "../../state/seen/zones.js";
import type { Zone } from "../../state/sitrep/sitrep.js";
import { isWaveWaiting } from "../../state/sitrep/waves.js";
import { listWaveTokenIds, type Wave } from "../../storage/sitrep/record.js";
import { formatCrowd } from "../fighting/crowd-text.js";
import { buildChoices, type Choice } from "../framework/choices.js";
import { formatWaveName, listWaveProblems } from "./wave-text.js";

const WAVE_TRIGGERS = ["round", "every", "afterLoss"] as const;
export type WaveTrigger = (typeof WAVE_TRIGGERS)[number];

export interface WaveRow {
  id: string;
  /** This is set once the wave has arrived. Nothing else of it can then be changed. */
  arrived: string | false;
  name: string;
  placeholder: string;
  triggers: Choice[];
  round: number;
  every: number | undefined;
  afterLoss: { value: number; hint: string } | false;
  zones: Choice[];
  actors: { id: string; name: string; count: string; countLabel: string; perPc: boolean; remove: string }[];
  tokens: { id: string; name: string; remove: string }[];
  problems: string[];
  canCome: boolean;
}

function getTrigger({ every, afterLoss }: Wave): WaveTrigger {
  if (afterLoss) return "afterLoss";
  return every ? "every" : "round";
}

/** Ingress zones come first, then the enemy's deployment zones, then the rest. */
function listZoneChoices(scene: Scene, { zone, tokens, actors }: Wave): Choice[] {
  const getRank = ({ role }: Zone): number => ["enemy", "ingress"].indexOf(role);
  const zones = listSeenZones(scene).sort((a, b) => getRank(b) - getRank(a));
  const isGone = zone !== null && zones.every(({ id }) => id !== zone);
  const withActors = tokens.length > 0 ? "Waves.inPlaceOrFarEdge" : "Waves.farEdge";
  return [
    ...(isGone ? [{ value: zone, label: t("Waves.zoneGone"), chosen: true }] : []),
    ...zones.map(({ id, region }) => ({ value: id, label: region.name, chosen: id === zone })),
    { value: "", label: t(actors.length > 0 ? withActors : "Waves.inPlace"), chosen: zone === null },
  ];
}

function describeFollowedWave(scene: Scene, { follows }: Wave): string {
  const followed = listSeenWaves(scene).find(({ id }) => id === follows);
  return followed ? t("Waves.follows", { wave: formatWaveName(followed, "within") }) : t("Waves.followsStart");
}

function describeArrivedWave(scene: Scene, wave: Wave): string {
  const names = listSeenTokensById(scene, listWaveTokenIds(wave)).map((token) => formatTokenName(token));
  return t("Waves.arrived", {
    wave: formatWaveName(wave),
    names: (wave.made.length > 0 ? formatCrowd : formatList)(names) || t("Common.none"),
  });
}

export function buildWaveRow(scene: Scene, wave: Wave): WaveRow {
  const { id, name = "", round, every, afterLoss, actors, from } = wave;
  const inPlay = findSeenInPlay(scene);
  const triggers = WAVE_TRIGGERS.filter((trigger) => trigger !== "every" || actors.length > 0);
  return {
    ...{ id, name, round, every },
    arrived: !!from && describeArrivedWave(scene, wave),
    placeholder: formatWaveName({ round, afterLoss }),
    triggers: buildChoices(triggers, getTrigger(wave), (trigger) => t(`Waves.trigger.${trigger}`)),
    afterLoss: !!afterLoss && { value: afterLoss, hint: describeFollowedWave(scene, wave) },
    zones: listZoneChoices(scene, wave),
    actors: actors.map((entry, index) => ({
      ...entry,
      id: `${id}:${index}`,
      countLabel: t("Waves.countOf", { name: entry.name }),
      remove: t("Waves.leaveOut", { name: entry.name }),
    })),
    tokens: listSeenTokensById(scene, wave.tokens).map((token) => ({
      id: `${id}:${idOf(token)}`,
      name: formatTokenName(token),
      remove: t("Waves.leaveOut", { name: formatTokenName(token) }),
    })),
    problems: from ? [] : listWaveProblems(scene, wave),
    canCome: !!inPlay && !inPlay.state.outcome && isWaveWaiting(scene, wave),
  };
}
