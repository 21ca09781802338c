// This file builds the part of the setup window that chooses a preset, with the fields that only some presets have.
import { t } from "../../../foundry/i18n.js";
import { hasZones } from "../../../rules/sitrep/mechanics.js";
import { FEATURED_MODES, getPreset, type Mode, MODES, type Preset } from "../../../rules/sitrep/presets.js";
import { findUsualHp } from "../../../rules/sitrep/setup.js";
import { getLibrary } from "../../../state/library/library.js";
import { listMarkedObjectives } from "../../../state/seen/sitrep.js";
import { findChosenTrueZone, listSeenZones } from "../../../state/seen/zones.js";
import { getChosenPreset } from "../../../state/sitrep/sitreps.js";
import { Briefing } from "../../../storage/sitrep/entries.js";
import { buildChoices, type Choice } from "../../framework/choices.js";
import { describeHowToWin, getPresetName } from "../preset-text.js";

/** This prefix keeps the name of one of the GM's own presets from clashing with a mode. */
const OWN_PRESET_PREFIX = "own:";

export interface PresetPartView {
  modes: Choice[];
  groups: { label: string; options: Choice[] }[];
  /** This is true if the chosen preset is in one of the `groups`. */
  isListed: boolean;
  hints: string[];
  trueZones: Choice[] | false;
  hp: { value: number | undefined; usual: number } | false;
  allies: { on: boolean } | false;
}

export const toBriefingChanges = (value: string): Partial<Briefing> =>
  value.startsWith(OWN_PRESET_PREFIX) ? { preset: value.slice(OWN_PRESET_PREFIX.length) } : { mode: value as Mode };

export function buildPresetPartView(scene: Scene, briefing: Omit<Briefing, "trueZone">): PresetPartView {
  const chosen = getChosenPreset(briefing);
  const value = chosen.name ? OWN_PRESET_PREFIX + chosen.name : chosen.mode;
  const listModeChoices = (modes: readonly Mode[]): Choice[] =>
    buildChoices(modes, value, (mode) => getPresetName({ mode }));
  const listChoicesFromSource = (source: Preset["source"]): Choice[] =>
    listModeChoices(MODES.filter((mode) => getPreset({ mode }).source === source && !FEATURED_MODES.includes(mode)));
  const ownChoices = getLibrary().presets.map(({ name }) => ({
    value: OWN_PRESET_PREFIX + name,
    label: name,
    chosen: OWN_PRESET_PREFIX + name === value,
  }));
  const groups = [
    { label: t("Setup.source.valkyrion"), options: listChoicesFromSource("valkyrion") },
    { label: t("Setup.source.core"), options: listChoicesFromSource("core") },
    { label: t("Setup.source.own"), options: ownChoices },
  ].filter(({ options }) => options.length > 0);

  const zones = listSeenZones(scene).filter(({ role }) => role === "control");
  const usual = findUsualHp(chosen, listMarkedObjectives(scene)[0]?.width ?? 1);
  return {
    modes: listModeChoices(FEATURED_MODES),
    groups,
    isListed: groups.some(({ options }) => options.some((option) => option.chosen)),
    hints: describeHowToWin(chosen),
    trueZones:
      !!getPreset(chosen).hasTrueZone &&
      zones.length > 0 &&
      zones.map(({ id, region }) => ({ value: id, label: region.name, chosen: id === findChosenTrueZone(scene) })),
    hp: !!usual && { value: briefing.hp ?? undefined, usual },
    allies: hasZones(chosen) && { on: briefing.allies ?? true },
  };
}
