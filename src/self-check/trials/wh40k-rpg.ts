import { callMethod, readPath } from "../../systems/untyped.js";
import { expectSoon, skipCheck } from "../expect.js";
import { createApplyTrial, TRIAL_HEALTH } from "./blasts.js";
import { addItem, openSystemDialog, type Trial, TRIAL_SHELTER, type Trials } from "./trial.js";
import { createVolleyTrial, createWeaponTrial } from "./weapons.js";

async function testAttackDialog({ fixture, attacker }: Trial): Promise<void> {
  async function openDialog(): Promise<void> {
    const weapon = await addItem(attacker, "weapon", { class: "basic" });
    await callMethod(attacker, "rollItem", weapon.id);
  }
  const { app, root } = await openSystemDialog(fixture, ["renderUnifiedRollDialog"], openDialog);
  if (readPath(app, "rollData.weapon.isRanged") === false) skipCheck("needsClick");
  const read = (): Record<string, unknown> => ({
    _customModifier: readPath(app, "_customModifier"),
    note: !!root.querySelector(".dig-in-shelter"),
  });
  await expectSoon(read, { _customModifier: TRIAL_SHELTER.concealment, note: true });
}

export const WH40K_TRIALS: Trials = {
  attack: testAttackDialog,
  applyDamage: createApplyTrial({ "system.wounds": { value: TRIAL_HEALTH, max: TRIAL_HEALTH } }, "system.wounds.value"),
  readWeapon: createWeaponTrial("weapon", { damage: { formula: "2d6" } }),
  volley: createVolleyTrial({
    sheet: { "system.characteristics.ballisticSkill.base": 42 },
    item: { type: "weapon", system: { class: "basic", attack: { range: { value: 30 } }, damage: { formula: "2d6" } } },
    expected: { toHit: 42, reach: { metres: 120 } },
  }),
};
