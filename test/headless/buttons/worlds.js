// The fight that the storage tests use, at moments that have different buttons.
import { OUTPOST } from "../../steps/defences.js";
import { playToRoundThree } from "../../steps/fight-in-progress.js";
import { SANGAR } from "../../steps/own-blueprint.js";
import { createTable } from "../../table/headless/bare-table.js";
import { idFor } from "../../table/store/seed.js";

const ROCKET = { name: "Rocket", damage: "30", radius: 1, save: {} };

const MOMENTS = {
  fighting: () => {},
  async paused({ api, scene, game }) {
    const [site] = api.worksOf(scene).filter(({ progress }) => progress);
    const check = { dice: "d100", roll: 1, target: 60, bonus: 9 };
    await api.send(scene, "contribute", {
      work: site.id,
      token: scene.tokens.contents[0].id,
      skill: "athletics",
      check,
    });
    const objective = api.sitrepOf(scene).held[0];
    await api.send(scene, "interact", { token: scene.tokens.getName("Raider 4").id, objective, overrule: true });
    await game.combats.contents[0].delete();
  },
  async planning({ api, scene }) {
    const [site] = api.worksOf(scene).filter(({ progress }) => progress);
    await api.send(scene, "setPreparation", { hours: 30, stores: { sandbags: 1 } });
    const spot = { x: 50, y: 1150, elevation: 0 };
    const work = await api.send(scene, "placeWork", { name: "Pit", plan: { blueprint: "foxhole" }, spot });
    await api.send(scene, "proposeWork", { name: "Wish", plan: site.plan, spot });
    await api.send(scene, "enlistBuilders", { tokens: ["Guardsman 1", "Guardsman 2"].map(idFor) });
    const check = { dice: "d100", roll: 55, target: 60, bonus: 0 };
    for (const x of [250, 450]) {
      const short = await api.send(scene, "placeWork", {
        name: "Pit",
        plan: { blueprint: "foxhole" },
        spot: { ...spot, x },
      });
      await api.send(scene, "contribute", { work: short, token: idFor("Gunner"), skill: "athletics", check });
      if (x === 250) await api.send(scene, "settleWork", { work: short });
    }
    const builder = api.preparationOf(scene).builders[0].key;
    await api.send(scene, "assignShifts", { assignments: [{ work, builder, shifts: 2 }] });
  },
  async resting({ api, scene }) {
    await api.send(scene, "setPreparation", { hours: 8 });
    await api.send(scene, "beginAttack", {});
    await api.send(scene, "beginLull", { hours: 8 });
  },
  async scouting({ api, scene, game }) {
    const order = (name, args) => api.send(scene, name, args);
    const [combat] = game.combats.contents;
    await order("newSitrep", { briefing: { mode: "core-recon" } });
    await order("layOutSitrep", {});
    await order("moveZone", { zone: api.zonesOf(scene)[0].id, spot: { x: 250, y: 250 } });
    await order("startSitrep", { pcs: 4, combat: combat.id });
    await order("setWave", { tokens: [scene.tokens.getName("Raider 4").id] });
    await order("setWave", { actors: [{ actor: idFor("enemy"), count: 2 }] });
    const attackers = ["Raider 1", "Raider 2", "Gunner"].map(idFor);
    await order("volley", { attackers, targets: [idFor("Sergeant")], weapon: { toHit: 999, damage: 50 } });
    await order("setBlastReminder", { weapon: ROCKET });
    await combat.nextRound();
    await combat.previousRound();
    // The map must differ from the round's record, or the button that counts from the map would change no figure.
    await scene.tokens.getName("Raider 1").update({ x: 300, y: 300 }, { constrainOptions: { ignoreWalls: true } });
  },
  async escorting({ api, scene, game }) {
    const order = (name, args) => api.send(scene, name, args);
    await order("newSitrep", { briefing: { mode: "core-escort" } });
    await order("clearObjectives", { tokens: scene.tokens.map(({ id }) => id) });
    await order("placeObjective", { name: "Crate", spot: { x: 350, y: 250, elevation: 0 } });
    await order("placeZone", { role: "extraction", spot: { x: 150, y: 150, elevation: 0 }, name: "Way out" });
    await order("startSitrep", { pcs: 4, combat: game.combats.contents[0].id });
  },
  async besieging({ api, scene }) {
    const place = (blueprint, x, y, side) =>
      api.send(scene, "placeWork", {
        name: blueprint,
        plan: { blueprint },
        spot: { x, y, elevation: 0 },
        side,
        finished: true,
      });
    const [work, at] = [await place("gate", 50, 1050, "pc"), { x: 50, y: 1050 }];
    const [raider, sergeant] = ["Raider 4", "Sergeant"].map((name) => scene.tokens.getName(name));
    await raider.update({ x: 0, y: 900 }, { constrainOptions: { ignoreWalls: true } });
    await sergeant.update({ x: 100, y: 1000 }, { constrainOptions: { ignoreWalls: true } });
    await api.send(scene, "strikeWork", { work, at, damage: 9, token: raider.id });
    await api.send(scene, "setCharge", {
      work,
      at,
      token: raider.id,
      check: { dice: "d100", roll: 1, target: 60, bonus: 0 },
    });
  },
  async preparing({ api, scene }) {
    const [site] = api.worksOf(scene).filter(({ progress }) => progress);
    await api.send(scene, "finishWork", { work: site.id, outright: true });
    await api.send(scene, "newSitrep", {});
    const plan = {
      name: "Usual",
      plan: { blueprint: "bunker" },
      direction: 0,
      side: "pc",
      hidden: false,
      finished: true,
    };
    const layouts = [{ name: "Post", works: [{ ...plan, offset: { x: 0, y: 0 }, hazards: [] }] }];
    await api.send(scene, "saveToLibrary", { blueprints: [SANGAR], plans: [plan], layouts, weapons: [ROCKET] });
    await api.send(scene, "landBlast", { spot: { x: 650, y: 850, elevation: 0 }, weapon: "Rocket" });
    await api.send(scene, "saveToLibrary", { defences: [OUTPOST] });
    await api.send(scene, "importDefence", { defence: OUTPOST.name });
  },
};

export async function worlds() {
  const { world } = await playToRoundThree();
  for (const actor of world.actors) actor.flags["dig-in"] = { skills: { athletics: 40, awareness: 40, dodge: 40 } };
  const all = {};
  for (const [name, moveOn] of Object.entries(MOMENTS)) {
    const table = createTable(structuredClone(world));
    const [gm] = await table.seat("gm");
    gm.env.random = () => 0.5;
    const { message } = await table.outcome(Promise.resolve(moveOn(gm)));
    if (message) throw new Error(message);
    all[name] = table.world;
  }
  return all;
}
