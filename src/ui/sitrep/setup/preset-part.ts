// This file builds the part of the setup page that shows the chosen preset, with the fields that only some presets
// have.
import { t } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { hasZones, isAssault } from "../../../rules/sitrep/mechanics.js";
import { type ChosenPreset, getPreset, getPresetNumbers, isFoughtOverWorks } from "../../../rules/sitrep/presets.js";
import { findUsualHp } from "../../../rules/sitrep/setup.js";
import { listMarkedObjectives } from "../../../state/seen/sitrep.js";
import {
  findChosenTrueZone,
  listSeenMarkableWorks,
  listSeenObjectiveZones,
  listSeenZones,
} from "../../../state/seen/zones.js";
import { getChosenPreset } from "../../../state/sitrep/sitreps.js";
import type { Briefing } from "../../../storage/sitrep/entries.js";
import type { Checkbox, Choice } from "../../framework/choices.js";
import { describeHowToWin, getPresetName } from "../preset-text.js";

export interface PresetPartView {
  preset: string;
  hints: string[];
  trueZones: Choice[] | false;
  hp: { value: number | undefined; usual: number } | false;
  allies: { on: boolean } | false;
  rounds: number | false;
  /** These are the works that the GM can mark as objectives. */
  works: { heading: string; hint: string; list: Checkbox[] } | false;
}

function buildWorksView(scene: Scene, chosen: ChosenPreset): PresetPartView["works"] {
  const marked = listSeenObjectiveZones(scene, chosen).map(idOf);
  const list = listSeenMarkableWorks(scene, chosen).map(({ id, name, hidden }) => ({
    id,
    label: hidden ? t("Request.hidden", { name }) : name,
    on: marked.includes(id),
  }));
  const kind = isAssault(chosen) ? "toTake" : "toProtect";
  if (list.length === 0)
    return isAssault(chosen) && { heading: t(`Setup.works.${kind}.heading`), hint: t("Setup.works.none"), list };
  return { heading: t(`Setup.works.${kind}.heading`), hint: t(`Setup.works.${kind}.hint`), list };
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
    rounds: isFoughtOverWorks(chosen) && (getPresetNumbers(chosen).rounds ?? false),
    works: buildWorksView(scene, chosen),
  };
}
