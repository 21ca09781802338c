// @vitest-environment happy-dom
import onlyWar from "../../table/systems/only-war.js";
import pf2e from "../../table/systems/pf2e.js";
import sf2e from "../../table/systems/sf2e.js";
import { expect, test } from "vitest";
import darkHeresy from "../../table/systems/dark-heresy.js";
import dnd5e from "../../table/systems/dnd5e.js";
import generic from "../../table/systems/generic.js";
import lancer from "../../table/systems/lancer.js";
import wh40k from "../../table/systems/wh40k-rpg.js";
import { sitDown } from "./support.js";

const check = async () => (await import("../../../src/self-check/adapter-contract.js")).testActiveAdapter();
const failures = async () => (await check()).filter(({ problem }) => problem).map(({ name }) => name);

async function inCombat(double, options) {
  const table = await sitDown(double, options);
  const { id: tokenId } = table.scene.tokens.contents[0];
  await Combat.create({ combatants: [{ tokenId, sceneId: table.scene.id }] });
  return table;
}

const WORLDS = [lancer, darkHeresy, onlyWar, wh40k, dnd5e, pf2e, sf2e].flatMap((double) =>
  (double.variants ?? [undefined]).map((variant) => [double.id, variant, double]),
);

test.each(WORLDS)("%s (%s) keeps the contract, which rolls and writes nothing", async (id, variant, double) => {
  const { writes, dice, diceLeft, findActiveAdapter, warnings } = await inCombat(double, { variant });
  const before = writes();
  dice(1);
  const findings = await check();
  expect(findActiveAdapter().id).toBe(id);
  expect(findings.length).toBeGreaterThan(6);
  expect(findings.filter(({ problem, tried }) => problem || tried === 0)).toEqual([]);
  expect(findings.filter(({ name }) => name.includes("DIGIN."))).toEqual([]);
  expect([writes(), diceLeft(), warnings, document.querySelector("dialog")]).toEqual([before, 1, [], null]);
});

test("a system with no adapter has nothing to check", async () => {
  await sitDown(generic);
  expect(await check()).toEqual([]);
});

let calls = 0;
const option = { id: "a", label: "A", total: 30 };
test.each([
  [{ skillTotal: () => NaN }, "Skill totals are sound"],
  [{ skillTotal: (_, skill) => (skill === "parry" ? 0 : 30) }, "Skill totals are sound"],
  [{ skillTotal: () => undefined }, "At least one sheet gives a skill total"],
  [{ contestSkills: () => [option, option] }, "Skills for contests are sound"],
  [{ contestSkills: () => [{ ...option, id: "a.b" }] }, "Skills for contests are sound"],
  [{ hasLeapUp: () => undefined }, "Leap Up can be read"],
  [{ standingModifier: () => "-10" }, "Fatigue and conditions can be read"],
  [{ edgeOf: () => ({ advantage: 1 }) }, "Advantage and disadvantage can be read"],
  [{ dieRulesOf: () => ({ minimum: 21 }) }, "Features that change the die can be read"],
  [{ bonusDosOf: () => -1 }, "Extra DoS can be read"],
  [{ dcOf: () => NaN }, "The DC for each character's level can be read"],
  [{ sideOf: () => "party" }, "Each character's side can be read"],
  [{ characterKey: () => String(calls++) }, "Characters can be told apart"],
  [{ isPc: (actor) => actor.system.missing.field }, "PCs can be told from NPCs"],
  [{ isDestroyed: () => 0 }, "The destroyed can be told from the rest"],
  [{ isBystander: () => null }, "Bystanders can be told from opponents"],
  [{ activation: () => 0.5 }, "A combatant's turns can be told apart"],
  [{ assumptions: { dice: () => false } }, "The game system has dice"],
])("broken adapter %# fails its one check", async (broken, name) => {
  const { registerSystem } = await inCombat(generic);
  registerSystem({ id: "generic", ...broken });
  expect(await failures()).toEqual([name]);
});

test("a misshapen adapter is not tried further", async () => {
  const { registerSystem } = await sitDown(generic);
  const adapter = { id: "generic" };
  registerSystem(adapter);
  adapter.isPc = true;
  expect(await check()).toEqual([
    {
      name: "The system adapter is well formed",
      problem: expect.any(String),
      tried: 1,
      isBroken: true,
      features: expect.arrayContaining(["skillTotal", "attack"]),
    },
  ]);
});

test("a check with nothing to try says so", async () => {
  await sitDown(lancer);
  expect((await check()).filter(({ tried }) => tried === 0)).toHaveLength(1);
});

test.each([
  [lancer, () => game.lancer.flows.get("WeaponAttackFlow").steps.splice(0), "WeaponAttackFlow: showAttackHUD"],
  [lancer, () => game.lancer.flows.delete("StatRollFlow"), "StatRollFlow: showStatRollHUD"],
  [darkHeresy, () => delete game.darkHeresy.tests, "game.darkHeresy.tests.commonRoll"],
  [darkHeresy, () => delete CONFIG.Actor.documentClass.prototype.applyDamage, "Actor#applyDamage"],
  [dnd5e, () => delete CONFIG.DND5E.skills.sur, "CONFIG.DND5E.skills"],
  [dnd5e, () => delete CONFIG.Actor.documentClass.prototype.rollSkill, "Actor#rollSkill"],
  [pf2e, () => delete game.pf2e.Modifier, "game.pf2e.Modifier"],
  [wh40k, () => game.settings.settings.delete("wh40k-rpg.degrees-mode"), "wh40k-rpg.degrees-mode"],
])("change %# to a system is named", async (double, before, name) => {
  await sitDown(double, { before });
  expect(await failures()).toEqual([`The game system has ${name}`]);
});
