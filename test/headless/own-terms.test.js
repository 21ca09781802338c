// Each game system shows only its own terms, and no working page names an author.
import { expect, test } from "vitest";
import { MODES } from "../../src/rules/index.js";
import { d100, send } from "../steps/api.js";
import { aimWeapon } from "../steps/blasts.js";
import { lastVolleyCard } from "../steps/crowds.js";
import { OUTPOST } from "../steps/defences.js";
import { put } from "../steps/documents.js";
import {
  answer,
  choose,
  goBack,
  goTo,
  hudAction,
  openTool,
  openWindows,
  press,
  roll,
  type,
  windowOf,
} from "../steps/interface.js";
import { openPlanning } from "../steps/preparation.js";
import { fight, toolsOf } from "../steps/sitrep.js";
import { chooseBlueprint, fortifyFarm, openWork, placeSite, placeWork, plan, TRENCH } from "../steps/works.js";
import { idFor } from "../table/store/seed.js";
import { tableFor } from "./table-for.js";

const TERMS = {
  d100: /Comrade|\bFate\b|d100|Leap Up|half action|Awareness|\bDodge\b|\bParry\b|Technomat|Tactica|[Pp]enetration|Unnatural/,
  lancer:
    /Lancer|Accuracy|Difficulty|protocol|quick action|\bSize\b|Grunt|Ultra|\bBoost|\bmechs?\b|reserves|[Hh]ard cover|[Ss]oft cover/,
  d20: /\bDC\b/,
  advantage: /[Aa]dvantage/,
  feet: /\bfeet\b/,
  dnd5e:
    /bonus action|object interaction|Dexterity|saving throw|[Hh]alf cover|quarters cover|Inspiration|\bDash\b|Sleight of Hand|Arcana|Investigation/,
  pf2e: /Hero Point|Reflex|([Ll]esser|[Ss]tandard|[Gg]reater) cover|Stride|Thievery|[Ff]ortune|one action|alliance/,
  ours: /cover figure/i,
};
const AUTHORS = /greendoor|Valkyrion|Massif|second hand|core book|author/i;

/** The credits name the games that the rules come from, and the choice of dice must name the others. */
const EXEMPT = /The fortification rules are greendoor's.*?ruling is ours\.|Holdout \((Valkyrion|Massif Press)\)/g;

const HOUSE = plan(
  "house",
  { "firing-holes": true, barricades: true, "stairs-removed": true, "grenade-traps": 2, "observation-post": true },
  { attic: true },
);

/** Runs in the page. Returns everything that Dig In shows, with its tooltips and its settings. */
function readScreen() {
  const parts = [...document.querySelectorAll(".dig-in, .dig-in [title], .dig-in [aria-label], .notification")];
  const settings = [...game.settings.settings.values()].filter(({ id, config }) => config && id !== "dig-in.dice");
  return [
    ...parts.flatMap((part) => [part.title, part.ariaLabel, part.matches(".dig-in") && part.textContent]),
    ...settings.flatMap(({ name, hint, choices = {} }) =>
      [name, hint, ...Object.values(choices)].map((key) => game.i18n.localize(key)),
    ),
  ].filter(Boolean);
}

async function tourWorks({ gm, alice, pc, enemy, look }) {
  await openTool(gm, "builder");
  await windowOf(gm, "builder").locator("summary").click();
  for (const tile of await windowOf(gm, "builder").locator("[name=blueprint]").all())
    await look(gm, () => tile.check());
  await chooseBlueprint(gm, "Palisade");
  await look(gm, () => press(windowOf(gm, "builder"), "corner by corner"));
  await look(gm, () => goTo(gm, "Works", "Your library"));
  await look(gm, () => press(windowOf(gm, "library"), "Ready-made defences"));
  await goBack(gm);
  await send(gm, "saveToLibrary", { defences: [OUTPOST] });
  await look(gm, () => windowOf(gm, "library").locator("[data-do=edit]").first().click());
  await goBack(gm);
  await look(gm, () => press(windowOf(gm, "library"), "New weapon"));
  await press(windowOf(gm, "weapon-editor"), "Cancel");
  await look(gm, () => press(windowOf(gm, "library"), "New blueprint"));
  await press(windowOf(gm, "editor"), "Rules");
  for (const chapter of await windowOf(gm, "reference").locator("[data-do=chapter]").all())
    await look(gm, () => chapter.click());

  const site = await placeSite(gm, "Site", TRENCH, { i: 10, j: 3 });
  const trench = await placeWork(gm, plan("trench", { "firing-step": true, "grenade-sumps": true }), { i: 8, j: 8 });
  await fortifyFarm(gm, HOUSE, { name: "Farm" });
  await send(gm, "setPreparation", { hours: 20, stores: { sandbags: 2 } });
  await put(gm, { [pc]: { i: 8, j: 8 }, [enemy]: { i: 3, j: 9 } });
  await look(gm, () => openPlanning(gm));
  await look(alice, () => send(gm, "callForTests", { work: site, tokens: [idFor(pc)] }));
  await look(alice, () => roll(windowOf(alice, "rolls")));
  await look(alice, () => send(gm, "landGrenade", { work: trench, at: { x: 850, y: 850, elevation: 0 } }));
  for (const client of [gm, alice]) await look(client, () => hudAction(client, pc, "Dig In"));
  await look(gm, () => windowOf(gm, "character").locator("[data-do=act][data-id=hit]").click());
  await type(windowOf(gm, "hit").getByLabel("Damage"), "30");
  await look(gm, () => windowOf(gm, "hit").locator("[data-do=hit]").first().click());
  await look(gm, () => hudAction(gm, enemy, "Breach"));
  for (const name of ["Site", "Alpha", "Farm"]) await look(gm, () => openWork(gm, name));
  await look(gm, () => press(windowOf(gm, "work"), "Upgrade"));
  await look(gm, () => openTool(gm, "works"));
  await goTo(gm, "Enemy", "Blast");
  await look(gm, () => aimWeapon(gm, "Fire bomb", { i: 8, j: 9 }));
  // The blast rolls low, so that the PC is still standing for the rest of the tour.
  await gm.rolls(1, 1);
  await look(gm, () => windowOf(gm, "blast").locator("footer button").last().click());
  await look(alice, () => roll(windowOf(alice, "rolls").locator("section").last()));
}

async function tourSiege({ gm, pc, enemy, look }) {
  const work = await placeWork(gm, { blueprint: "gate" }, { i: 6, j: 15 }, { name: "Way in" });
  await placeWork(gm, { blueprint: "wire-belt" }, { i: 8, j: 14 }, { name: "Belt" });
  await placeWork(gm, { blueprint: "pit-trap" }, { i: 7, j: 14 }, { name: "Hole" });
  await send(gm, "strikeWork", { work, at: await gm.centre({ i: 6, j: 15 }), damage: 9 });
  await put(gm, { [pc]: { i: 5, j: 15 }, [enemy]: { i: 7, j: 15 } });
  await send(gm, "searchForMines", { token: idFor(enemy), check: d100(1) });
  for (const action of ["Attack a", "Cut the", "Search", "Clear a", "Climb", "Set a charge"])
    await look(gm, () => hudAction(gm, enemy, action));
  for (const action of ["Mend", "Dig In"]) await look(gm, () => hudAction(gm, pc, action));
}

async function tourCrowds({ gm, alice, pc, enemy, look }) {
  await put(gm, { [pc]: { i: 8, j: 8 }, [enemy]: { i: 9, j: 10 } });
  await gm.select(enemy);
  await gm.target(pc);
  await look(gm, () => goTo(gm, "Enemy", "Volley"));
  const page = windowOf(gm, "volley");
  for (const typed of await page.getByLabel("A weapon that I type").all()) await look(gm, () => typed.check());
  await gm.rolls(20);
  await look(gm, () => press(page, "Roll 1 attack"));
  for (const dodge of await lastVolleyCard(alice).locator("button").all()) await look(alice, () => dodge.click());
  await gm.select();
}

async function tourSitreps({ gm, alice, pc, look }) {
  await look(gm, () => openTool(gm, "sitrep"));
  await look(gm, () => press(windowOf(gm, "setup"), "Choose another sitrep"));
  await goBack(gm);
  for (const mode of MODES) await look(gm, () => send(gm, "briefSitrep", { changes: { mode } }));
  await send(gm, "briefSitrep", { changes: { mode: "core-gauntlet" } });
  await look(gm, () => press(windowOf(gm, "setup"), "Change its numbers"));
  await send(gm, "layOutSitrep", {});
  await look(gm, () => goTo(gm, "Sitrep", "Zones"));
  await send(gm, "setWave", { actors: [{ actor: idFor("enemy") }], afterLoss: 50 });
  await look(gm, () => goTo(gm, "Enemy", "Waves"));
  await fight(gm, {}, [pc]);
  await gm.combat("Next Round");
  await look(gm, () => hudAction(gm, pc, "Dig In"));
  await look(gm, () => toolsOf(gm));
  await look(gm, () => press(windowOf(gm, "running"), "Call the retreat"));
  await answer(gm, "Cancel");
  await look(gm, () => press(windowOf(gm, "running"), "Who stood where"));
  await send(gm, "newSitrep", { briefing: { mode: "seize" } });
  await send(gm, "layOutSitrep", {});
  await look(alice, () => fight(gm, {}, [pc]));
}

test.each([
  ["dark-heresy", ["d100"], "Sergeant", "Raider 1"],
  ["lancer", ["lancer"], "Anvil", "Assault 1"],
  ["dnd5e", ["dnd5e", "d20", "advantage", "feet"], "Brakka", "Goblin 1"],
  ["pf2e", ["pf2e", "d20", "feet"], "Harsk", "Kobold 1"],
  ["generic", ["d20", "advantage"], "Sergeant", "Raider 1"],
])("no page of a %s table has other terms than %j", async (system, ownTerms, pc, enemy) => {
  const edit = (world) => {
    if (system !== "generic") return;
    world.settings["dig-in.dice"] = "d20";
    for (const actor of world.actors) actor.flags = { "dig-in": { "skills-d20": { athletics: 3 } } };
  };
  const [table, gm, alice] = await tableFor({ system, edit }, "gm", "alice");
  const texts = new Set();
  const panels = new Set();
  async function look(client, step) {
    await step();
    await table.wait(400);
    for (const text of await client.evaluate(readScreen)) texts.add(text.replace(/\s+/g, " ").replace(EXEMPT, ""));
    for (const panel of await openWindows(client)) panels.add(panel);
  }
  for (const tour of [tourWorks, tourSiege, tourCrowds, tourSitreps]) await tour({ gm, alice, pc, enemy, look });

  const findAll = (pattern) =>
    new Set([...texts].flatMap((text) => text.match(new RegExp(`.{0,30}(${pattern.source}).{0,30}`, "g")) ?? []));
  const foreign = Object.keys(TERMS).flatMap((name) => (ownTerms.includes(name) ? [] : TERMS[name]));
  expect([...foreign, AUTHORS].flatMap((pattern) => [...findAll(pattern)])).toEqual([]);
  expect(ownTerms.filter((name) => findAll(TERMS[name]).size === 0)).toEqual([]);
  expect(panels.delete("dodge")).toBe(ownTerms.includes("d100"));
  expect([...panels].sort().join(" ")).toBe(
    "ask attempt blast board breach builder character choice drawing editor hit lay library plan preset ready-made record reference rolls running scoreboard setup strike volley waves weapon-editor work works zones",
  );
});

test.each([
  ["generic", "Foxhole", "Extra capacity, Ablative, Concealment, Half time"],
  ["lancer", "Foxhole", "Extra capacity, Half time"],
  ["dnd5e", "Foxhole", "Extra capacity, Half time"],
  ["lancer", "Trench", "Extra capacity, Half time, Wire, Grenade sumps"],
  ["dnd5e", "Trench", "Extra capacity, Half time, Sandbags, Wire, Firing step, Grenade sumps"],
])("in %s a %s is offered only the add-ons that do something there", async (system, blueprint, addons) => {
  const [, gm] = await tableFor({ system }, "gm");
  await openTool(gm, "builder");
  await chooseBlueprint(gm, blueprint);
  expect((await windowOf(gm, "builder").locator(".dig-in-addon b").allTextContents()).join(", ")).toBe(addons);
});

test("a blueprint's modifier is typed in the table's own dice, and stored in the rules' points", async () => {
  const [table, gm] = await tableFor({ system: "dnd5e" }, "gm");
  await openTool(gm, "builder");
  await goTo(gm, "Works", "Your library");
  await choose(windowOf(gm, "library").getByLabel("Start from"), "A copy of House");
  await press(windowOf(gm, "library"), "New blueprint");
  const athletics = windowOf(gm, "editor").getByLabel("Athletics");
  expect(await athletics.inputValue()).toBe("-2");
  await type(athletics, "3");
  await press(windowOf(gm, "editor"), "Save the blueprint");
  await table.settle();
  const { blueprints } = await gm.evaluate(() => game.modules.get("dig-in").api.library());
  expect(blueprints[0].tests).toMatchObject({ athletics: 15, "lore-tactica": 10 });
});
