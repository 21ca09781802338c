// This file builds the part of the setup page that shows the chosen preset, with the fields that only some presets have.
import { hasZones } from "../../../rules/sitrep/mechanics.js";
import { getPreset } from "../../../rules/sitrep/presets.js";
import { findUsualHp } from "../../../rules/sitrep/setup.js";
import { listMarkedObjectives } from "../../../state/seen/sitrep.js";
import { findChosenTrueZone, listSeenZones } from "../../../state/seen/zones.js";
import { getChosenPreset } from "../../../state/sitrep/sitreps.js";
import type { Briefing } from "../../../storage/sitrep/entries.js";
import type { Choice } from "../../framework/choices.js";
import { describeHowToWin, getPresetName } from "../preset-text.js";

export interface PresetPartView {
  preset: string;
  hints: string[];
  trueZones: Choice[] | false;
  hp: { value: number | undefined; usual: number } | false;
  allies: { on: boolean } | false;
}

export function buildPresetPartView(scene: Scene, briefing: Omit<Briefing, "trueZone">): PresetPartView {
  const chosen = getChosenPreset(briefing);
  const zones = listSeenZones(scene).filter(({ role }) => role === "control");
  const usual = findUsualHp(chosen, listMarkedObjectives(scene)[0]?.width ?? 1);
  return {
    preset: getPresetName(chosen),
    hints: describeHowToWin(chosen),
    trueZones:
      !!getPreset(chosen).hasTrueZone &&
      zones.length > 0 &&
      zones.map(({ id, region }) => ({ value: id, label: region.name, chosen: id === findChosenTrueZone(scene) })),
    hp: !!usual && { value: briefing.hp ?? undefined, usual },
    allies: hasZones(chosen) && { on: briefing.allies ?? true },
  };
}
