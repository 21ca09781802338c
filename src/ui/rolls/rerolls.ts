// A game system is given a reference with each roll, and passes it back if it re-rolls. This file makes those
// references, and replaces the roll that one names.
import { idOf } from "../../foundry/ids.js";
import type { Check } from "../../rules/dice/models.js";
import { findKnownWork } from "../../state/seen/works.js";
import { findOpenJob } from "../../storage/works/record.js";
import { submitCommand } from "../framework/submit-command.js";
import { applyRollMode } from "./roll-form.js";

/** Builds the reference for the roll whose journal entry has this id. Only a building test names its work. */
export const buildRollReference = (scene: Scene, entryId: string, work?: string): string =>
  [idOf(scene), ...(work ? [work] : []), entryId].join(":");

function amendTest(scene: Scene, work: string, test: string, check: Check): Promise<unknown> {
  // A bonus that was entered for the test still applies after a re-roll. The game system does not know about that
  // bonus, so it is copied from the stored test.
  const site = findKnownWork(scene, work);
  const bonus = (site && findOpenJob(site)?.tests.find(({ id }) => id === test))?.check.bonus ?? check.bonus;
  return submitCommand(scene, "amendTest", { work, test, check: applyRollMode({ ...check, bonus }) });
}

export async function replaceReferencedRoll(reference: string, check: Check): Promise<void> {
  const [sceneId = "", workOrRoll, test] = reference.split(":");
  const scene = game.scenes.get(sceneId);
  if (!scene || !workOrRoll) return;
  if (test) await amendTest(scene, workOrRoll, test, check);
  else await submitCommand(scene, "amendRoll", { roll: workOrRoll, check: applyRollMode(check) });
}
