// These trials of a blast are the same in every game system, but for the data of its sheets.
import { send } from "../../commands/transport/send.js";
import { hasAnyFlag, readFlag, updateDocument } from "../../foundry/flags.js";
import { findItemByUuid } from "../../foundry/items.js";
import { getRolledValue } from "../../rules/dice/checks.js";
import { POINTS_PER_D20_STEP } from "../../rules/dice/d20.js";
import { requireFormula } from "../../rules/fighting/formula.js";
import { findActiveAdapter } from "../../systems/active.js";
import { listWeaponBlows } from "../../systems/item-weapons.js";
import { callMethod, readNumber, readText } from "../../systems/untyped.js";
import { expect, requireValue } from "../expect.js";
import { addToken, getCellSpot } from "../pieces.js";
import { addItem, type Trial } from "./trial.js";

/** This is enough health to survive the trial's blast, so that the system asks for no check and marks nobody dead. */
export const TRIAL_HEALTH = 60;

const TRIAL_DAMAGE = 20;

/**
 * Returns a trial that applies a blast to a hidden, unlinked token and undoes it. `health` is the update that fills in
 * the sheet, and `path` is where its damage shows.
 */
export function createApplyTrial(health: object, path: string): (trial: Trial) => Promise<void> {
  return async ({ fixture, attacker, target }) => {
    const scene = requireValue("token.parent", target.parent);
    // Pathfinder cuts a new value down to the old maximum, so the update is made twice.
    await updateDocument(attacker, health);
    await updateDocument(attacker, health);
    const token = await addToken(scene, 12, 8, { actorId: attacker.id, actorLink: false, hidden: true });
    const before = readNumber(attacker, path);
    const posted = fixture.recordHookCalls("createChatMessage");
    const source = await send(scene, "landBlast", { spot: getCellSpot(12, 8), radius: 0, damage: TRIAL_DAMAGE });
    await send(scene, "applyDamage", { source });
    const [receipt] = readFlag(requireValue("token.actor", token.actor), "damageReceipts") ?? [];
    expect(
      {
        [path]: readNumber(token.actor, path) !== before,
        "receipt in the same write": receipt?.source,
        "base actor": readNumber(attacker, path),
      },
      { [path]: true, "receipt in the same write": source, "base actor": before },
    );
    await send(scene, "undoBlast", { blast: source });
    const systemCards = posted.filter(([card, , userId]) => userId === game.user.id && !hasAnyFlag(card));
    expect(
      { "after Undo": readNumber(token.actor, path), "the system's cards": systemCards.length },
      { "after Undo": before, "the system's cards": 0 },
    );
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

/**
 * Returns a trial that makes an item with 2d6 of damage, and reads it as after a drag, and as one of the sheet's
 * weapons.
 */
export function createWeaponTrial(type: string, system: object): (trial: Trial) => Promise<void> {
  return async ({ attacker }) => {
    const dragged = callMethod(await addItem(attacker, type, system), "toDragData");
    const item = requireValue("fromUuid", await findItemByUuid(readText(dragged, "uuid") ?? ""));
    const weapon = await findActiveAdapter()?.readWeapon?.(item);
    const formula = requireFormula(requireValue("damage", weapon?.parts[0]).formula);
    const isOnSheet = listWeaponBlows(attacker).some(({ damage }) => damage.includes("2d6"));
    expect({ "2d6": formula.startsWith("2d6") || formula, weaponsOf: isOnSheet }, { "2d6": true, weaponsOf: true });
  };
}
