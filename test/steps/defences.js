// These steps prepare a defence that uses every feature, play it, and start a ready-made one.
import { idFor } from "../table/store/seed.js";
import { openBareTable, spotOf } from "./bare.js";
import { addCompendium, ENEMY, OGRE } from "./crowds.js";
import { press, windowOf } from "./interface.js";
import { SANGAR } from "./own-blueprint.js";
import { checkOf } from "./preparation.js";

export const ROCKET = { name: "Rocket", damage: "3d10", penetration: 4, radius: 2 };
export const SHORT_STAND = { name: "Short stand", mode: "core-holdout", numbers: { rounds: 3 } };

/** Opens a bare table whose Farm is prepared. The result has the ids of what was made, as `made`. */
export async function openPreparedTable({ edit, ...options } = {}) {
  const steps = await openBareTable({ edit: (world) => (addCompendium(world), edit?.(world)), ...options });
  const { gm, order } = steps;
  const at = (i, j) =>
    gm.scene.grid.isGridless ? spotOf(i, j) : { ...gm.scene.grid.getCenterPoint({ i, j }), elevation: 0 };
  const place = (name, plan, i, j, more) => order("placeWork", { name, plan, spot: at(i, j), ...more });
  const south = gm.scene.grid.isHexagonal ? undefined : 90;
  await order("saveToLibrary", { blueprints: [SANGAR], weapons: [ROCKET] });
  const made = {
    trench: await place("Trench", { blueprint: "trench" }, 3, 5, { direction: south }),
    sangar: await place("Sangar", { blueprint: SANGAR.name }, 9, 4, { finished: true }),
    mines: await place("Mines", { blueprint: "minefield" }, 7, 12, { finished: true, hidden: true }),
    wall: await place("Bags", { blueprint: "sandbag-wall" }, 5, 7),
    radio: await order("placeObjective", { name: "Radio", art: "relay", spot: at(6, 3) }),
    road: await order("placeZone", { role: "ingress", name: "Road", spot: at(4, 16), columns: 2, rows: 3 }),
  };
  await order("placeHazard", { work: made.mines, kind: "trap", at: at(8, 13) });
  await order("setTrapWeapon", { work: made.mines, weapon: "Rocket" });
  await order("briefSitrep", { changes: { mode: "last-stand", rounds: 4, stakes: "Hold the <b>radio</b>." } });
  const actors = [{ actor: ENEMY, count: 2, perPc: true }, { actor: OGRE }];
  made.rush = await order("setWave", { name: "Rush", round: 2, every: 2, zone: made.road, actors });
  made.ambush = await order("setWave", { afterLoss: 50, zone: null, tokens: [idFor("Raider 4")] });
  await order("setBlastReminder", { weapon: "mortar-shell" });
  await order("setPreparation", { hours: 16, stores: { sandbags: 5 } });
  return { ...steps, made, at };
}

/** Digs, fights for two rounds, and loses the objective, a work and an enemy. */
export async function playPreparedTable({ gm, order, made, at, run, makeCombat, stand, defeat, token }) {
  const dig = (work, name, dos) =>
    order("contribute", { work, token: idFor(name), skill: "athletics", check: checkOf(dos) });
  await dig(made.wall, "Sergeant", 4);
  await order("finishWork", { work: made.wall });
  await dig(made.trench, "Gunner", 4);
  await order("settleWork", { work: made.trench });
  await order("beginAttack", {});
  const combat = await makeCombat(["Sergeant", "Raider 1"]);
  await order("startSitrep", { pcs: 4, combat: combat.id });
  await order("strikeWork", { work: made.wall, at: at(5, 7), damage: 8 });
  await run(combat.update({ round: 2 }));
  await order("sendWave", { wave: made.rush });
  await order("sendWave", { wave: made.ambush });
  await stand("Raider 4", 1, 1);
  await stand("Sergeant", 0, 0);
  await defeat("Raider 1");
  await run(token("Raider 2").delete());
  await order("demolishWork", { work: made.sangar });
  await order("placeWork", { name: "Crater", plan: { blueprint: "foxhole" }, spot: at(1, 8), finished: true });
  await run(gm.scene.tokens.get(made.radio).delete());
}

export async function openReadyMade(gm) {
  await press(await gm.tab("settings"), "Choose a ready-made defence");
  return windowOf(gm, "ready-made");
}

/** Starts a ready-made defence. With `blank`, the players' characters are left out and the scene is not activated. */
export async function startReadyMade(gm, name = "Harrow Farm", { blank = false } = {}) {
  const page = await openReadyMade(gm);
  if (blank) {
    await page.locator("[data-key=squad] summary").click();
    for (const box of await page.locator("[type=checkbox]").all()) await box.uncheck();
  }
  await press(page, `Start: ${name}`);
  await gm.table.settle();
}

/** This small defence has one piece of every kind. */
export const OUTPOST = {
  name: "Outpost",
  map: { grid: "square", columns: 20, rows: 12 },
  works: [
    {
      name: "Dugout",
      plan: { blueprint: "trench" },
      shape: {
        kind: "line",
        spaces: [
          { x: 3, y: 0 },
          { x: 7, y: 0 },
        ],
      },
    },
  ],
  objectives: [{ name: "Mast", at: { x: 5, y: 1 } }],
  zones: [
    {
      name: "Track",
      role: "ingress",
      rings: [
        [
          { x: 17.5, y: -0.5 },
          { x: 19.5, y: -0.5 },
          { x: 19.5, y: 1.5 },
        ],
      ],
    },
  ],
  sitrep: { mode: "last-stand" },
  waves: [{ round: 1, zone: "Track", tokens: [{ name: "Lurker", actor: { name: "Raider" }, at: { x: 15, y: 0 } }] }],
  hours: 8,
  weapons: [{ weapon: ROCKET, everyRound: true }],
};
