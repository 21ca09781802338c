// @vitest-environment happy-dom
import { describe, expect, test } from "vitest";
import lancer from "../../table/systems/lancer.js";
import { dialogs, enter, fallback, field, lastCard, press, request, settled, sitDown, trench } from "./support.js";

const [NONE, SOFT, HARD] = ["0", "1", "2"];
const THROUGH = { throughSystem: true };

describe("checks", () => {
  test("each of the rules' skills is a mech skill, and a bonus of 0 is the sheet's", async () => {
    const { system, actor } = await sitDown(lancer);
    const skills = ["athletics", "dodge", "awareness", "technomat"].map((id) => system.skill(actor("Anvil"), id));
    expect(skills.map(({ total, typed }) => [total, typed])).toEqual([2, 0, 0, 1].map((total) => [total, false]));
    expect(skills[0].label).toMatch(/ \(Hull\)$/);
  });

  test("a mech contests with HASE, Grit and its pilot's triggers; an NPC with HASE", async () => {
    const { system, actor } = await sitDown(lancer);
    const options = (name) => system.contestSkills(actor(name)).map(({ label, total }) => `${label} ${total}`);
    expect(options("Kestrel")).toEqual([
      "Hull 0",
      "Agility 3",
      "Systems 1",
      "Engineering 0",
      "Grit 1",
      "Hack or Fix 4",
    ]);
    expect(options("Assault 1")).toEqual(["Hull 1", "Agility 1", "Systems 0", "Engineering -1"]);
  });

  test.each([
    [2, 0, [10], 12],
    [-1, 0, [10], 9],
    [2, 20, [10, 3, 5], 17],
    [0, -20, [10, 3, 5], 5],
  ])("our own dice: bonus %i and modifier %i on %j make %i", async (total, modifier, results, expected) => {
    const { rollTest, actor, dice, diceLeft } = await sitDown(lancer);
    dice(...results);
    const check = await rollTest(request(actor("Anvil"), { id: "hull", label: "Hull", total }, modifier));
    expect([check, diceLeft(), game.messages.size]).toEqual([{ dice: "lancer", total: expected, bonus: 0 }, 0, 0]);
  });

  test("Impaired is one Difficulty with either dice", async () => {
    const { rollTest, system, actor, dice } = await sitDown(lancer);
    await actor("Anvil").toggleStatusEffect("impaired");
    const hull = request(actor("Anvil"), system.skill(actor("Anvil"), "athletics"));
    dice(10, 4, 10, 4);
    expect((await rollTest(hull)).total).toBe(8);
    const rolled = rollTest(hull, THROUGH);
    await settled();
    await press("Roll");
    expect((await rolled).total).toBe(8);
  });

  test("an Impaired mech's trigger has that Difficulty in the prompt, although its pilot rolls", async () => {
    const { rollTest, system, actor, dice } = await sitDown(lancer);
    await actor("Anvil").toggleStatusEffect("impaired");
    const trigger = request(actor("Anvil"), system.contestSkills(actor("Anvil")).at(-1));
    dice(10, 3, 10, 3);
    expect((await rollTest(trigger)).total).toBe(11);
    const rolled = rollTest(trigger, THROUGH);
    await settled();
    await press("Roll");
    expect((await rolled).total).toBe(11);
  });

  test("the system's prompts open one after another, preset with the modifier", async () => {
    const { rollTest, system, actor, dice } = await sitDown(lancer);
    const trigger = system.contestSkills(actor("Anvil")).at(-1);
    const first = rollTest(request(actor("Anvil"), trigger, 10), THROUGH);
    const second = rollTest(request(actor("Assault 1"), system.skill(actor("Assault 1"), "dodge")), THROUGH);
    await settled();
    expect([dialogs("Check").length, field("Accuracy").value]).toEqual([1, "1"]);
    dice(10, 6);
    await press("Roll");
    expect(await first).toEqual({ dice: "lancer", total: 20, bonus: 0 });
    expect(field("Accuracy").value).toBe("0");
    await press("Cancel");
    expect(await second).toBeNull();
    expect(game.lancer.flows.get("StatRollFlow").steps).toHaveLength(5);
  });

  test("a bonus that is not the sheet's is rolled with our dice, without a warning", async () => {
    const { rollTest, actor, dice, warnings } = await sitDown(lancer);
    dice(10);
    const check = await rollTest(request(actor("Anvil"), { id: "hull", label: "Hull", total: 5 }), THROUGH);
    expect([check.total, warnings]).toEqual([15, []]);
  });
});

describe("who is who", () => {
  test("a pilot and their mech are one PC, and a mech with no pilot is its own", async () => {
    const { system, actor } = await sitDown(lancer);
    const key = (name) => system.characterKey(actor(name));
    expect(key("Anvil")).toBe(key("Pilot of Anvil"));
    expect(key("Anvil")).not.toBe(key("Kestrel"));
    await actor("Anvil").update({ "system.pilot": null });
    expect(key("Anvil")).toBe(actor("Anvil").uuid);
    const names = ["Anvil", "Pilot of Anvil", "Militia 1", "Turret"];
    expect(names.map((name) => system.isPc(actor(name)))).toEqual([true, true, false, false]);
  });

  test("no structure is destruction, unless there is no frame or class", async () => {
    const { system, actor } = await sitDown(lancer);
    for (const name of ["Anvil", "Assault 1"]) await actor(name).update({ "system.structure.value": 0 });
    await actor("Assault 2").update({ "system.destroyed": true });
    const blank = await Actor.create({ name: "Blank", type: "mech", system: { structure: { value: 0 } } });
    const all = [...["Anvil", "Assault 1", "Assault 2", "Assault 3", "Pilot of Anvil"].map(actor), blank];
    expect(all.map(system.isDestroyed)).toEqual([true, true, true, false, false, false]);
  });

  test("a hand-built mech, which has neither structure nor stress until its first repair, is no wreck", async () => {
    const { system, actor } = await sitDown(lancer);
    await actor("Anvil").update({ system: { structure: { value: 0 }, stress: { value: 0 } } });
    expect(system.isDestroyed(actor("Anvil"))).toBe(false);
    await actor("Anvil").update({ "system.hp.value": -3 });
    expect(system.isDestroyed(actor("Anvil"))).toBe(true);
  });

  test.each(["square", "hex-rows", "gridless"])(
    "on %s, a pilot is a bystander only in their own mech's space",
    async (grid) => {
      const { system, actor, token, scene } = await sitDown(lancer, { grid });
      const standing = async (name, on) => {
        const { x, y } = token(on);
        const data = { name: "Placed", actorId: actor(name).id, actorLink: true, x, y };
        const [placed] = await scene.createEmbeddedDocuments("Token", [data]);
        return system.isBystander(placed, (other) => system.isDestroyed(other.actor));
      };
      expect(await standing("Pilot of Anvil", "Anvil")).toBe(true);
      expect(await standing("Pilot of Anvil", "Kestrel")).toBe(false);
      expect(await standing("Turret", "Kestrel")).toBe(true);
      expect(system.isBystander(token("Anvil"))).toBe(false);
      await actor("Anvil").update({ "system.structure.value": 0 });
      expect(await standing("Pilot of Anvil", "Anvil")).toBe(false);
    },
  );

  test("each activation of a combatant is a turn of its own", async () => {
    const { system, token, scene } = await sitDown(lancer);
    const ultra = { tokenId: token("Assault 1").id, sceneId: scene.id, system: { activations: { max: 2, value: 2 } } };
    const combat = await Combat.create({ combatants: [ultra] });
    const activate = async () => system.activation((await combat.activateCombatant(combat.turns[0].id)).combatant);
    expect([await activate(), await activate()]).toEqual([1, 2]);
  });

  test("an objective keeps its size", async () => {
    const { system, scene } = await sitDown(lancer);
    const data = [system.objectiveFlags(), {}].map((flags) => ({ name: "Relay", width: 3, height: 3, flags }));
    expect((await scene.createEmbeddedDocuments("Token", data)).map(({ width }) => width)).toEqual([3, 1]);
  });
});

describe("the attack prompt", () => {
  const coverOf = (name) => field(`Cover of ${name}`).value;
  async function aimAt(names, before) {
    const table = await sitDown(lancer);
    table.host.shelters.set("Anvil", trench()).set("Kestrel", trench(0, -10));
    await before?.(table);
    table.target(...names);
    await table.use("Assault 1", "Rifle");
    return table;
  }

  test("cover is hard and concealment alone is soft, for each target", async () => {
    const { host, token, dice } = await aimAt(["Anvil", "Kestrel", "Lantern"]);
    expect(["Anvil", "Kestrel", "Lantern"].map(coverOf)).toEqual([HARD, SOFT, NONE]);
    expect(host.attacking.mock.calls).toEqual([[token("Assault 1")]]);
    dice(10, 1, 4);
    await press("Roll");
    expect(lastCard().textContent).toContain("Anvil: 7, Accuracy -2");
  });

  test("a new target gets its cover, and one who leaves the works loses it", async () => {
    const { target, host } = await aimAt(["Lantern"]);
    target("Lantern", "Anvil");
    expect(coverOf("Anvil")).toBe(HARD);
    host.shelters.delete("Anvil");
    target("Lantern", "Anvil");
    expect(coverOf("Anvil")).toBe(NONE);
  });

  test("the better of a target's own cover and the works' stands, also after a refresh", async () => {
    const { target } = await aimAt(["Anvil", "Kestrel"], async ({ actor }) => {
      await actor("Anvil").toggleStatusEffect("cover_soft");
      await actor("Kestrel").toggleStatusEffect("cover_hard");
    });
    expect(["Anvil", "Kestrel"].map(coverOf)).toEqual([HARD, HARD]);
    target("Anvil", "Kestrel");
    expect(["Anvil", "Kestrel"].map(coverOf)).toEqual([HARD, HARD]);
  });

  test("what the player chooses stands", async () => {
    const { target } = await aimAt(["Anvil"]);
    await enter("Cover of Anvil", NONE);
    target("Anvil", "Kestrel");
    target("Anvil");
    expect(coverOf("Anvil")).toBe(NONE);
  });

  test("an attacker in the same works meets none", async () => {
    await aimAt(["Anvil"], ({ host }) => host.inside.add("Assault 1"));
    expect(coverOf("Anvil")).toBe(NONE);
  });

  test.each([
    ["Blade", 0],
    ["Basic Attack", 0],
    ["Pilot's knife", 0],
    ["NPC's claws", 0],
    ["Thrown knife", -2],
  ])("%s has Accuracy %i against works, and is a shot only if it meets them", async (weapon, accuracy) => {
    const { use, host, target } = await sitDown(lancer);
    host.shelters.set("Anvil", trench());
    target("Anvil");
    await use("Assault 1", weapon);
    await press("Roll");
    expect(lastCard().textContent).toContain(`Accuracy ${accuracy}`);
    expect(host.attacking).toHaveBeenCalledTimes(accuracy === 0 ? 0 : 1);
  });

  test("a fault of ours does not stop the attack", async () => {
    const { warnings } = await aimAt(["Anvil"], ({ host }) => (host.shelterOf = null));
    await press("Roll");
    expect(lastCard().textContent).toContain("Accuracy 0");
    expect(warnings).toEqual([fallback("attack")]);
  });

  test("a flow without the prompt's step is left as it is", async () => {
    const steps = () => game.lancer.flows.get("WeaponAttackFlow").steps;
    const { warnings } = await sitDown(lancer, { before: () => steps().splice(1, 1) });
    expect([steps(), warnings]).toEqual([["initAttackData", "rollAttacks", "printAttackCard"], [fallback("attack")]]);
    expect(game.lancer.flows.get("BasicAttackFlow").steps).toHaveLength(5);
  });
});
