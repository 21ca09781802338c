// These functions record the saves that are made after a blast has landed, which are those of players' characters.
import { idOf } from "../../foundry/ids.js";
import { findAppliedStep, isAppliedToAll } from "../../state/fighting/blast-damage.js";
import { findBlast } from "../../state/fighting/blasts.js";
import { listOpenRequests } from "../../state/requests.js";
import { getSceneRecord } from "../../state/scene-journal.js";
import type { StoredSave } from "../../storage/scene-entries.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import type { RolledCheck } from "../../storage/values.js";
import { getShareAfterSave } from "../../systems/blast-saves.js";
import { system } from "../../systems/system.js";
import type { CommandContext } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToScene } from "../writes.js";
import { withDamageLockIfNeeded } from "./damage-lock.js";
import { listBlastHits } from "./pending-hits.js";
import { applyHits, undoHits } from "./sheet-changes.js";

function judgeSave(token: TokenDocument, { weapon }: StoredBlast, given: RolledCheck): StoredSave {
  const save = weapon?.save ?? {};
  if (given.dice !== system.dice()) refuse("bad-argument", { field: "check" });
  // The DC is the weapon's, whichever one the sender rolled against.
  const check = "dc" in given && save.dc !== undefined ? { ...given, dc: save.dc } : given;
  return { check, share: getShareAfterSave(token, check, save) };
}

/** Records one save for these tokens. If the GM has pressed Apply for the whole blast, their damage follows at once. */
function recordSave(context: CommandContext, blast: StoredBlast, tokens: string[], save: StoredSave): Promise<void> {
  const { scene } = context;
  return withDamageLockIfNeeded(scene, async () => {
    const stillDue =
      listOpenRequests(scene)
        .find(({ id }) => id === blast.id)
        ?.tokens.map(idOf) ?? [];
    if (!tokens.every((token) => stillDue.includes(token))) refuse("no-request");
    await commitToScene(context, { type: "saves", blast: blast.id, tokens, save });
    if (isAppliedToAll(scene, blast.id))
      await applyHits({ scene, source: blast.id }, listBlastHits(scene, blast, tokens));
  });
}

export const answerSave = (
  context: CommandContext,
  blast: StoredBlast,
  token: TokenDocument,
  check: RolledCheck,
): Promise<void> => recordSave(context, blast, [idOf(token)], judgeSave(token, blast, check));

/** Records that these tokens will roll no save against the blast, so that they take its damage in full. */
export const waiveSaves = (context: CommandContext, blast: StoredBlast, tokens: TokenDocument[]): Promise<void> =>
  recordSave(context, blast, tokens.map(idOf), { share: 1 });

/** Replaces a save with its re-roll. Damage that has been applied is given back, and applied again as it now is. */
export function rerollSave(
  context: CommandContext,
  blast: StoredBlast,
  token: TokenDocument,
  check: RolledCheck,
): Promise<void> {
  const { scene } = context;
  const batch = { scene, source: blast.id };
  const tokens = [idOf(token)];
  const save = judgeSave(token, blast, check);
  return withDamageLockIfNeeded(scene, async () => {
    if (!findBlast(scene, blast.id)) refuse("no-blast");
    const changesDamage = save.share !== getSceneRecord(scene).lateSaves.get(blast.id)?.get(idOf(token))?.share;
    const isWanted = isAppliedToAll(scene, blast.id) || !!findAppliedStep(scene, blast.id, idOf(token));
    if (changesDamage) await undoHits(batch, tokens);
    await commitToScene(context, { type: "saves", blast: blast.id, tokens, save, isReroll: true });
    if (changesDamage && isWanted) await applyHits(batch, listBlastHits(scene, blast, tokens));
  });
}
