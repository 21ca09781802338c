// This file builds the part of the setup window that chooses a preset, with the fields that only some presets have.
import { t } from "../../../foundry/i18n.js";
import { hasZones } from "../../../rules/sitrep/mechanics.js";
import { FIRST_MODES, type Mode, MODES, type Preset, presetOf } from "../../../rules/sitrep/presets.js";
import { usualHp } from "../../../rules/sitrep/setup.js";
import { library } from "../../../state/library/library.js";
import { markedObjectives } from "../../../state/seen/sitrep.js";
import { chosenTrueZone, seenZones } from "../../../state/seen/zones.js";
import { chosenPreset } from "../../../state/sitrep/sitreps.js";
import { Briefing } from "../../../storage/sitrep/entries.js";
import { type Choice, choices } from "../../framework/choices.js";
import { howToWin, presetName } from "../preset-text.js";

/** This prefix keeps the name of one of the GM's own presets from clashing with a mode. */
const OWN = "own:";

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

export const briefingFor = (value: string): Partial<Briefing> =>
  value.startsWith(OWN) ? { preset: value.slice(OWN.length) } : { mode: value as Mode };

export function presetPartView(scene: Scene, briefing: Omit<Briefing, "trueZone">): PresetPartView {
  const chosen = chosenPreset(briefing);
  const value = chosen.name ? OWN + chosen.name : chosen.mode;
  const listModeChoices = (modes: readonly Mode[]): Choice[] => choices(modes, value, (mode) => presetName({ mode }));
  const listChoicesFromSource = (source: Preset["source"]): Choice[] =>
    listModeChoices(MODES.filter((mode) => presetOf({ mode }).source === source && !FIRST_MODES.includes(mode)));
  const ownChoices = library().presets.map(({ name }) => ({
    value: OWN + name,
    label: name,
    chosen: OWN + name === value,
  }));
  const groups = [
    { label: t("Setup.source.valkyrion"), options: listChoicesFromSource("valkyrion") },
    { label: t("Setup.source.core"), options: listChoicesFromSource("core") },
    { label: t("Setup.source.own"), options: ownChoices },
  ].filter(({ options }) => options.length > 0);

  const zones = seenZones(scene).filter(({ role }) => role === "control");
  const usual = usualHp(chosen, markedObjectives(scene)[0]?.width ?? 1);
  return {
    modes: listModeChoices(FIRST_MODES),
    groups,
    isListed: groups.some(({ options }) => options.some((option) => option.chosen)),
    hints: howToWin(chosen),
    trueZones:
      !!presetOf(chosen).hasTrueZone &&
      zones.length > 0 &&
      zones.map(({ id, region }) => ({ value: id, label: region.name, chosen: id === chosenTrueZone(scene) })),
    hp: !!usual && { value: briefing.hp ?? undefined, usual },
    allies: hasZones(chosen) && { on: briefing.allies ?? true },
  };
}
