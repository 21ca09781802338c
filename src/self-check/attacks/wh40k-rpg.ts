import { callMethod, valueAt } from "../../systems/untyped.js";
import { expectSoon, skip } from "../expect.js";
import { dialogFrom, SHELTER, type Trial } from "./trial.js";

export async function tryWh40k({ fixture, attacker }: Trial): Promise<void> {
  async function openDialog(): Promise<void> {
    const data: object[] = [{ name: attacker.name, type: "weapon", system: { class: "basic" } }];
    const [weapon] = await attacker.createEmbeddedDocuments("Item", data as Item.CreateData[]);
    await callMethod(attacker, "rollItem", weapon?.id);
  }
  const { app, root } = await dialogFrom(fixture, ["renderUnifiedRollDialog"], openDialog);
  if (valueAt(app, "rollData.weapon.isRanged") === false) skip("needsClick");
  const read = (): Record<string, unknown> => ({
    _customModifier: valueAt(app, "_customModifier"),
    note: !!root.querySelector(".dig-in-shelter"),
  });
  await expectSoon(read, { _customModifier: SHELTER.concealment, note: true });
}
