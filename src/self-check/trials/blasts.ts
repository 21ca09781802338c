// These trials of a blast are the same in every game system, except for the data of its sheets.
import { send } from "../../commands/transport/send.js";
import { hasAnyFlag, readFlag, updateDocument } from "../../foundry/flags.js";
import { getRolledValue } from "../../rules/dice/checks.js";
import { POINTS_PER_D20_STEP } from "../../rules/dice/d20.js";
import { findActiveAdapter } from "../../systems/active.js";
import { readNumber } from "../../systems/untyped.js";
import { expect, requireValue } from "../expect.js";
import { addToken, getCellSpot } from "../pieces.js";
import type { Trial } from "./trial.js";

/** This is enough health to survive the trial's blast, so that the system asks for no check and marks nobody dead. */
export const TRIAL_HEALTH = 60;

const TRIAL_DAMAGE = 20;

/**
 * Applies a blast to a new, hidden token of the trial's attacker, and undoes it. `path` is where damage shows on the
 * sheet.
 */
async function applyAndUndoBlast(
  { fixture, attacker, target }: Trial,
  path: string,
  actorLink: boolean,
): Promise<void> {
  const scene = requireValue("token.parent", target.parent);
  const column = actorLink ? 15 : 12;
  const token = await addToken(scene, column, 8, { actorId: attacker.id, actorLink, hidden: true });
  const before = readNumber(attacker, path);
  const sheet = actorLink ? "linked sheet" : "unlinked sheet";
  const posted = fixture.recordHookCalls("createChatMessage");
  const source = await send(scene, "landBlast", { spot: getCellSpot(column, 8), radius: 0, damage: TRIAL_DAMAGE });
  await send(scene, "applyDamage", { source });
  const [receipt] = readFlag(requireValue("token.actor", token.actor), "damageReceipts") ?? [];
  expect(
    {
      [`${sheet} changed`]: readNumber(token.actor, path) !== before,
      "receipt in the same write": receipt?.source,
      "base actor changed": readNumber(attacker, path) !== before,
    },
    { [`${sheet} changed`]: true, "receipt in the same write": source, "base actor changed": actorLink },
  );
  await send(scene, "undoBlast", { blast: source });
  const systemCards = posted.filter(([card, , userId]) => userId === game.user.id && !hasAnyFlag(card));
  expect(
    { [`${sheet} after Undo`]: readNumber(token.actor, path), "the system's cards": systemCards.length },
    { [`${sheet} after Undo`]: before, "the system's cards": 0 },
  );
}

/**
 * Returns a trial that puts damage on the sheet of an unlinked token, as an NPC has, and then on that of a linked one,
 * as a PC has. `health` is the update that fills in the sheet.
 */
export function createApplyTrial(health: object, path: string): (trial: Trial) => Promise<void> {
  return async (trial) => {
    // Pathfinder cuts a new value down to the old maximum, so the update is made twice.
    await updateDocument(trial.attacker, health);
    await updateDocument(trial.attacker, health);
    for (const actorLink of [false, true]) await applyAndUndoBlast(trial, path, actorLink);
  };
}

/** This bonus is more than a d20 can roll, so a total shows whether the bonus was added. */
const SAVE_BONUS = 50;

export async function testBlastSave({ fixture, attacker: actor }: Trial): Promise<void> {
  const saves = requireValue("saves", findActiveAdapter()?.saves);
  const [kind = ""] = saves.kinds;
  const total = requireValue(kind, saves.totalOf(actor, kind));
  const posted = fixture.recordHookCalls("createChatMessage");
  const check = await saves.roll?.({
    actor,
    skill: { id: kind, label: kind, total },
    modifier: SAVE_BONUS * POINTS_PER_D20_STEP,
    title: actor.name,
    save: { coverModifier: 0 },
    prompts: false,
    quiet: true,
  });
  const die = getRolledValue(requireValue("roll", check)) - total - SAVE_BONUS;
  const cards = posted.filter(([{ speaker }]) => speaker.actor === actor.id);
  expect({ "1d20": (die >= 1 && die <= 20) || die, cards: cards.length }, { "1d20": true, cards: 0 });
}
