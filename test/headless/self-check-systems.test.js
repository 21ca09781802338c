// The self-check must pass in every game system, whichever dice the world rolls.
import { expect, test } from "vitest";
import { CHECKS, keepOnlyChecks, LAYOUT_CHECKS, runSelfCheck } from "../steps/self-check.js";
import { tableFor } from "./table-for.js";

const DND5E = "Roll Attack Save Movement CoverNote Apply BlastSave Weapon Volley";
const PF2E = "Roll Attack Save Reroll Apply BlastSave Weapon Volley";

const ALL_CHECKS = CHECKS.filter((id) => !LAYOUT_CHECKS.includes(id));
const SYSTEM_CHECKS = CHECKS.filter((id) => id.startsWith("system"));
const CHECKS_WITH_DICE = ["settings", "dice", "building", "trap", "contest", "blast", "volley"];

// A second version of a system differs only in its own calls. The browser tests run every check in Dark Heresy.
test.each([
  [{ system: "dnd5e", variant: "5.3", generation: 13 }, DND5E, ALL_CHECKS],
  [{ system: "dnd5e", variant: "5.3", generation: 14 }, DND5E, SYSTEM_CHECKS],
  [{ system: "dnd5e", variant: "6", generation: 14 }, DND5E, SYSTEM_CHECKS],
  [{ system: "pf2e", variant: "7", generation: 13 }, PF2E, ALL_CHECKS],
  [{ system: "sf2e", variant: "1", generation: 14 }, PF2E, SYSTEM_CHECKS],
  [{ system: "lancer", generation: 13 }, "Roll Attack Apply Weapon Volley", ALL_CHECKS],
  [{ system: "only-war", generation: 13 }, "Roll Attack Damage Apply Weapon Volley", SYSTEM_CHECKS],
  [{ system: "wh40k-rpg", generation: 14 }, "Attack Apply Weapon Volley", ALL_CHECKS],
])("in %j the self-check passes, and tries %s", async (setup, trials, checks) => {
  const [, gm] = await tableFor(setup, "gm");
  await keepOnlyChecks(gm, checks);
  const { failed, passed } = await runSelfCheck(gm);
  expect(failed).toEqual({});
  const tried = Object.keys(passed).filter((id) => SYSTEM_CHECKS.includes(id));
  expect(tried).toEqual(trials.split(" ").map((trial) => `system${trial}`));
});

// Each kind of game is tried with both of the dice that are not its own.
test.each([
  ["generic", "d20"],
  ["generic", "lancer"],
  ["dark-heresy", "d20"],
  ["wh40k-rpg", "lancer"],
  ["lancer", "d100"],
  ["lancer", "d20"],
  ["dnd5e", "d100"],
  ["pf2e", "lancer"],
])("in %s with the dice %s, the checks that depend on the dice pass", async (system, dice) => {
  const [, gm] = await tableFor({ system, edit: ({ settings }) => (settings["dig-in.dice"] = dice) }, "gm");
  await keepOnlyChecks(gm, [...CHECKS_WITH_DICE, ...SYSTEM_CHECKS]);
  const { failed, passed } = await runSelfCheck(gm);
  expect(failed).toEqual({});
  expect(Object.keys(passed)).toEqual(expect.arrayContaining(CHECKS_WITH_DICE));
});
