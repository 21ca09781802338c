// This file lists the actors of the waiting waves that the GM may want to replace: blank ones, and missing ones.
import { BLANK_ACTOR } from "../../commands/sitrep/wave-actors.js";
import { isBlankUuid, listNpcActors } from "../../foundry/actors.js";
import { t } from "../../foundry/i18n.js";
import { uniqueBy } from "../../rules/group-by.js";
import { listSeenWaitingWaves } from "../../state/seen/waves.js";
import { listMissingActors } from "../../state/sitrep/waves.js";
import type { WaveActor } from "../../storage/sitrep/wave-entries.js";
import { listActorChoices } from "../defences/cast-part.js";
import type { Choice } from "../framework/choices.js";

export interface ReplacementRow {
  /** This is the UUID that the waves have for the actor. */
  uuid: string;
  label: string;
  choices: Choice[];
}

export function listReplacementRows(scene: Scene): ReplacementRow[] {
  const actors = uniqueBy(
    listSeenWaitingWaves(scene).flatMap((wave) => wave.actors),
    ({ actor }) => actor,
  );
  const buildRow = ({ actor, name }: WaveActor, kind: "blank" | "missing"): ReplacementRow => ({
    uuid: actor,
    label: t(`Waves.replace.${kind}`, { name }),
    choices: [
      { value: "", label: t("Waves.replace.choose"), chosen: true },
      ...(kind === "missing" ? [{ value: BLANK_ACTOR, label: t("Defence.blank"), chosen: false }] : []),
      ...listActorChoices(),
    ],
  });
  return [
    ...listMissingActors({ actors }).map((entry) => buildRow(entry, "missing")),
    ...actors
      .filter(({ actor }) => isBlankUuid(actor) && listNpcActors().length > 0)
      .map((entry) => buildRow(entry, "blank")),
  ];
}
