// Each of these functions sends the command for one part of a remedy, and does nothing if the remedy lacks that part.
import { idOf } from "../../../foundry/ids.js";
import { findPreparation } from "../../../state/preparation/preparation.js";
import type { SeenWork } from "../../../state/works/work.js";
import { submitCommand } from "../../framework/submit-command.js";
import type { Remedy } from "./remedies.js";

export async function allowRepeats({ scene, id }: SeenWork, { allowsRepeats }: Remedy): Promise<void> {
  if (allowsRepeats) await submitCommand(scene, "editWork", { work: id, switches: { repeats: true } });
}

export async function extendDeadline(scene: Scene, { moreHours = 0 }: Remedy): Promise<void> {
  const hours = findPreparation(scene)?.hours;
  if (moreHours > 0 && typeof hours === "number")
    await submitCommand(scene, "setPreparation", { hours: hours + moreHours });
}

export async function enlistRecruits(scene: Scene, { recruits = [] }: Remedy): Promise<void> {
  const tokens = recruits.flatMap(({ token }) => (token ? idOf(token) : []));
  if (tokens.length > 0) await submitCommand(scene, "enlistBuilders", { tokens });
}
