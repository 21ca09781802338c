// This file says in words what a defence holds, and what laying it on a scene would do.
import { listLibraryAdditions } from "../../commands/defences/library-additions.js";
import { formatList, formatNames, type KeyIn, t, tn } from "../../foundry/i18n.js";
import { formatHours, formatMaterials } from "../../foundry/interface/amounts.js";
import { quotePlan } from "../../rules/works/quote.js";
import type { FittedDefence } from "../../state/defences/fit-defence.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { findSeenSitrep, listMarkedObjectives } from "../../state/seen/sitrep.js";
import { listSeenZones } from "../../state/seen/zones.js";
import { type Defence, hasPreparation } from "../../storage/defences/defence.js";
import { getPresetName } from "../sitrep/preset-text.js";
import { formatWaveName } from "../waves/wave-text.js";

/** Describes a defence in one line, for its row in the library. */
export function summarizeDefence({ works, waves, sitrep }: Defence): string {
  return formatList([
    ...(sitrep ? [getPresetName(sitrep.preset ?? sitrep)] : []),
    ...(works.length > 0 ? [tn("Library.works", works.length)] : []),
    ...(waves.length > 0 ? [tn("Defence.waveCount", waves.length)] : []),
  ]);
}

export interface ContentsRow {
  label: string;
  text: string;
}

/** Lists what a defence is made of. A part that it lacks has no row. */
export function listDefenceContents(defence: Defence): ContentsRow[] {
  const { works, objectives, zones, sitrep, waves, hours, stores, weapons } = defence;
  const { blueprints, weapons: newWeapons, presets } = listLibraryAdditions(defence);
  const texts: Record<KeyIn<"Defence.part">, string | undefined> = {
    sitrep: sitrep && getPresetName(sitrep.preset ?? sitrep),
    stakes: sitrep?.stakes,
    finished: formatNames(works.filter(({ finished }) => finished)),
    sites: formatNames(works.filter(({ finished }) => !finished)),
    objectives: formatNames(objectives),
    zones: formatNames(zones),
    waves: formatList(waves.map((wave) => formatWaveName(wave))),
    hours: hours === undefined ? undefined : formatHours(hours),
    stores: Object.keys(stores).length > 0 ? formatMaterials(stores) : undefined,
    reminders: formatNames(weapons.flatMap(({ weapon, everyRound }) => (everyRound ? weapon : []))),
    library: formatNames([...blueprints, ...newWeapons, ...presets]),
  };
  return Object.entries(texts).flatMap(([part, text]) =>
    text ? { label: t(`Defence.part.${part as keyof typeof texts}`), text } : [],
  );
}

function listPriceChanges({ works }: Defence, fitted: FittedDefence): string[] {
  return works.flatMap(({ name, plan, finished }, index) => {
    const [before, after] = [plan, fitted.works[index]?.work.plan ?? plan].map((priced) => quotePlan(priced).dos);
    return finished || before === after
      ? []
      : t("Defence.note.price", { name, before: before ?? 0, after: after ?? 0 });
  });
}

/** Lists what the GM should know before the defence is laid on this scene. */
export function listLayingNotes(scene: Scene, defence: Defence, fitted: FittedDefence): string[] {
  const hasPieces = listMarkedObjectives(scene).length + listSeenZones(scene).length > 0;
  const opensSitrep = !!defence.sitrep || defence.waves.length > 0;
  const notes = [
    fitted.isSqueezed && t("Defence.note.squeezed"),
    opensSitrep && !!findSeenSitrep(scene) && t("Defence.note.replacesSitrep"),
    opensSitrep && hasPieces && t("Defence.note.hasPieces"),
    hasPreparation(defence) && !!findPreparation(scene) && t("Defence.note.replacesPreparation"),
  ];
  return [...notes.filter((note) => note !== false), ...listPriceChanges(defence, fitted)];
}
