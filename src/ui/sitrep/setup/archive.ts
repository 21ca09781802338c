// This file lists a scene's archived sitreps, and lets the GM delete them.
import { t } from "../../../foundry/i18n.js";
import { listSeenSitreps, toSeenInPlay } from "../../../state/seen/sitrep.js";
import { buildCurrentMarks } from "../../../state/sitrep/marks.js";
import { askToConfirm } from "../../framework/ask.js";
import { submitCommand } from "../../framework/submit-command.js";
import { getPresetName } from "../preset-text.js";
import { describeScore } from "../score-text.js";

export interface ArchiveRow {
  id: string;
  text: string;
  remove: string;
}

export const listArchiveRows = (scene: Scene): ArchiveRow[] =>
  listSeenSitreps(scene).flatMap((past) => {
    const played = past.archived && toSeenInPlay(past);
    if (!played) return [];
    const { outcome } = played.state;
    const text = t("Setup.past", {
      mode: getPresetName(played.run.setup),
      outcome: outcome ? t(`Outcome.${outcome}`) : t("Setup.unfinished"),
      score: describeScore(buildCurrentMarks(played)),
    });
    return { id: past.id, text, remove: t("Setup.deleteThis", { sitrep: text }) };
  });

export async function confirmAndDeleteSitrep(scene: Scene, id: string): Promise<void> {
  function describeDeletion(): string[] | null {
    const row = listArchiveRows(scene).find((other) => other.id === id);
    return row ? [row.text, t("Setup.deleteHint")] : null;
  }
  if (await askToConfirm(t("Setup.delete"), describeDeletion))
    await submitCommand(scene, "deleteSitrep", { sitrep: id });
}
