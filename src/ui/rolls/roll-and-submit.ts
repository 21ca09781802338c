import { getOwnEntryId } from "../../commands/transport/send.js";
import type { RolledCheck } from "../../storage/values.js";
import { buildRollReference } from "./rerolls.js";
import type { RollForm, RollOccasion } from "./roll-form.js";

interface CommandRoll extends RollOccasion {
  scene: Scene;
  /** Only a building test gives the id of its work. */
  work?: string;
  throughSystem?: boolean;
  quiet?: boolean;
}

/**
 * Makes a form's roll and passes it to `submit`, which must send its command under the given id. The id is chosen
 * first, because the game system needs it to report a re-roll. Returns false if the user cancels the roll.
 */
export async function rollAndSubmit(
  form: RollForm,
  { scene, work, throughSystem, quiet, ...occasion }: CommandRoll,
  submit: (check: RolledCheck, commandId: string) => Promise<unknown>,
): Promise<boolean> {
  const commandId = foundry.utils.randomID();
  const reference = buildRollReference(scene, getOwnEntryId(commandId), work);
  const check = await form.roll(occasion, { throughSystem, quiet, reference });
  if (check) await submit(check, commandId);
  return !!check;
}
