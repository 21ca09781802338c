// @vitest-environment happy-dom
import { describe, expect, test, vi } from "vitest";
import { SKILLS } from "../../../src/rules/index.js";
import generic from "../../table/systems/generic.js";
import { fallback, request, sitDown, trench } from "./support.js";

const ATHLETICS = { id: "athletics", label: "Athletics", total: 40 };
const fails = () => {
  throw new Error("changed");
};
const withAdapter = (adapter) =>
  sitDown(generic, { before: ({ registerSystem }) => registerSystem({ id: "generic", ...adapter }) });

describe("a system with no adapter", () => {
  test("asks for a total, and remembers it for that actor and skill alone", async () => {
    const { saveTypedTotal, system, actor } = await sitDown(generic);
    expect(system.skill(actor("Gunner"), "athletics")).toMatchObject({ total: undefined, typed: true });
    await saveTypedTotal(actor("Gunner"), "athletics", 45);
    expect(system.skill(actor("Gunner"), "athletics")).toMatchObject({ total: 45, typed: true });
    expect(system.skill(actor("Gunner"), "dodge").total).toBeUndefined();
    expect(system.skill(actor("Medic"), "athletics").total).toBeUndefined();
    expect(system.contestSkills(actor("Gunner")).map(({ id }) => id)).toEqual([...SKILLS, "other"]);
  });

  test("keeps the total of a token with no actor on the token", async () => {
    const { saveTypedTotal, system, scene } = await sitDown(generic);
    const [token] = await scene.createEmbeddedDocuments("Token", [{ name: "Extra" }]);
    await saveTypedTotal(null, "dodge", 30, token);
    expect(system.skill(null, "dodge", token).total).toBe(30);
    expect(system.contestSkills(null, token).find(({ id }) => id === "dodge").total).toBe(30);
  });

  test.each([0, NaN, 1.5, "40"])("neither keeps, reads back nor rolls against a total of %j", async (total) => {
    const { saveTypedTotal, rollTest, system, actor, writes } = await sitDown(generic);
    await saveTypedTotal(actor("Gunner"), "athletics", total);
    expect(writes()).toBe(0);
    await actor("Gunner").update({ flags: { "dig-in": { skills: { athletics: total } } } });
    expect(system.skill(actor("Gunner"), "athletics").total).toBeUndefined();
    await expect(rollTest(request(null, { ...ATHLETICS, total }))).rejects.toThrow();
  });

  test("rolls d100 against the total and the modifier, and posts nothing", async () => {
    const { canRollThroughSystem, rollTest, actor, dice } = await sitDown(generic);
    dice(17);
    const check = await rollTest(request(actor("Gunner"), ATHLETICS, -10), { throughSystem: true });
    expect(check).toEqual({ dice: "d100", roll: 17, target: 30, bonus: 0 });
    expect(game.messages.size).toBe(0);
    expect(canRollThroughSystem(actor("Gunner"))).toBe(false);
  });

  test("takes the actors that players own for PCs, and each unlinked token for a character", async () => {
    const { system, actor } = await sitDown(generic);
    expect([system.isPc(actor("Gunner")), system.isPc(actor("Guardsman 1"))]).toEqual([true, false]);
    expect(system.characterKey(actor("Raider 1"))).not.toBe(system.characterKey(actor("Raider 2")));
  });

  test.each([
    ["rogue-trader", "rogue-trader"],
    ["dark-heresy-2nd", "dark-heresy"],
    ["generic", "only-war"],
  ])("%s counts degrees as %s does", async (id, counting) => {
    expect((await sitDown({ ...generic, id })).system.counting()).toBe(counting);
  });
});

describe("a feature that fails", () => {
  test.each([NaN, 0, -5, "40", null, Infinity])(
    "a total of %j is asked for instead, with one warning",
    async (total) => {
      const { system, actor, warnings } = await withAdapter({ skillTotal: () => total, hasLeapUp: () => true });
      for (const skill of SKILLS)
        expect(system.skill(actor("Gunner"), skill)).toMatchObject({ total: undefined, typed: true });
      expect(system.hasLeapUp(actor("Gunner"))).toBe(true);
      expect(warnings).toEqual([fallback("skillTotal")]);
    },
  );

  test("a skill that the actor lacks is no failure", async () => {
    const { system, actor, warnings } = await withAdapter({ skillTotal: () => undefined });
    expect(system.skill(actor("Gunner"), "dodge").typed).toBe(true);
    expect(warnings).toEqual([]);
  });

  const FEATURES = ["contestSkills", "hasLeapUp", "characterKey", "isPc", "isDestroyed", "isBystander", "activation"];
  test.each(FEATURES)("%s is done the generic way when it throws or answers wrongly", async (feature) => {
    const plain = await sitDown(generic);
    const subject = (actor) => (feature === "isBystander" ? { actor: actor("Gunner") } : actor("Gunner"));
    const expected = plain.system[feature](subject(plain.actor));
    for (const broken of [fails, () => ({})]) {
      const { system, actor, warnings } = await withAdapter({ [feature]: broken });
      expect([system[feature](subject(actor)), system[feature](subject(actor))]).toEqual([expected, expected]);
      expect(warnings).toEqual([fallback(feature)]);
    }
  });

  test.each([
    ["throws", fails],
    ["has no number", async () => ({ dice: "d100", roll: NaN, target: 40, bonus: 0 })],
    ["is of other dice", async () => ({ dice: "lancer", total: 12, bonus: 0 })],
  ])("a roll that %s is made with our own dice", async (_, roll) => {
    const { rollTest, actor, dice, warnings } = await withAdapter({ roll });
    dice(23);
    expect(await rollTest(request(actor("Gunner"), ATHLETICS), { throughSystem: true })).toMatchObject({ roll: 23 });
    expect(warnings).toEqual([fallback("roll")]);
  });

  test("an install that throws leaves the other features working", async () => {
    const { system, actor, warnings } = await withAdapter({ install: fails, skillTotal: () => 33 });
    expect(system.skill(actor("Gunner"), "dodge")).toMatchObject({ total: 33, typed: false });
    expect(warnings).toEqual([fallback("load")]);
  });
});

describe("rolling through the system", () => {
  test("follows the setting unless told, and never for a quiet roll", async () => {
    const roll = vi.fn(async () => null);
    const { rollTest, actor } = await withAdapter({ roll });
    const cancelled = async (options) => (await rollTest(request(actor("Gunner"), ATHLETICS), options)) === null;
    expect([await cancelled(), await cancelled({ throughSystem: true })]).toEqual([false, true]);
    await game.settings.set("dig-in", "systemRolls", true);
    const answers = [await cancelled(), await cancelled({ throughSystem: false }), await cancelled({ quiet: true })];
    expect(answers).toEqual([true, false, false]);
  });

  test("a standing modifier joins the others within ±60", async () => {
    const { rollTest, actor } = await withAdapter({ standingModifier: () => -10 });
    const target = async (modifier) =>
      (await rollTest(request(actor("Gunner"), { ...ATHLETICS, total: 90 }, modifier))).target;
    expect([await target(0), await target(-60)]).toEqual([80, 30]);
  });
});

describe("registering an adapter", () => {
  test.each([null, {}, { id: "x", skillTotal: 4 }, { id: "x", dice: "2d6" }, { id: "x", counting: "own" }])(
    "refuses %j",
    async (adapter) => {
      const { registerSystem } = await sitDown(generic);
      expect(() => registerSystem(adapter)).toThrow(/Not a system adapter/);
    },
  );

  test("one for another system is never installed", async () => {
    const { registerSystem, findActiveAdapter } = await sitDown(generic);
    const install = vi.fn();
    registerSystem({ id: "other", install });
    expect(install).not.toHaveBeenCalled();
    expect(findActiveAdapter()).toBeUndefined();
  });

  test("one registered early takes the place of ours", async () => {
    const own = { id: "lancer" };
    const table = await sitDown({ ...generic, id: "lancer" }, { before: ({ registerSystem }) => registerSystem(own) });
    expect(table.findActiveAdapter()).toBe(own);
    expect(table.warnings).toEqual([]);
  });

  test("one registered late is installed once, and the one that it replaces is told of no more cover", async () => {
    const [first, second] = [vi.fn(), vi.fn()];
    const { registerSystem, host, token } = await withAdapter({ install: first });
    host.shelters.set("Gunner", trench());
    const later = { id: "generic", install: second };
    registerSystem(later);
    registerSystem(later);
    expect([first.mock.calls.length, second.mock.calls.length]).toEqual([1, 1]);
    const [[old]] = first.mock.calls;
    expect(old.shelterOf(token("Gunner"))).toBeNull();
    expect(await old.absorb(token("Gunner"), { damage: 9, penetration: 0, location: "body" })).toMatchObject({
      damage: 9,
    });
    expect(second.mock.calls[0][0].shelterOf(token("Gunner"))).toEqual(trench());
  });

  test("its methods keep their `this`, and its destroyed count as defeated", async () => {
    const { token } = await withAdapter({
      wreck: "Gunner",
      isDestroyed({ name }) {
        return name === this.wreck;
      },
    });
    const { isDefeated } = await import("../../../src/state/characters/in-fight.js");
    expect([isDefeated(token("Gunner")), isDefeated(token("Medic"))]).toEqual([true, false]);
  });
});
