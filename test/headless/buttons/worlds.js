// The fight that the storage tests use, at moments that have different buttons.
import { playToRoundThree } from "../../steps/fight-in-progress.js";
import { SANGAR } from "../../steps/own-blueprint.js";
import { createTable } from "../../table/headless/bare-table.js";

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
    await api.send(scene, "enlistBuilders", { tokens: [scene.tokens.getName("Guardsman 1").id] });
    const builder = api.preparationOf(scene).builders[0].key;
    await api.send(scene, "assignShifts", { assignments: [{ work, builder, shifts: 2 }] });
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
    await api.send(scene, "saveToLibrary", { blueprints: [SANGAR], plans: [plan], layouts });
    await api.send(scene, "landBlast", { spot: { x: 650, y: 850, elevation: 0 }, radius: 1, damage: 20 });
  },
};

export async function worlds() {
  const { world } = await playToRoundThree();
  for (const actor of world.actors) actor.flags["dig-in"] = { skills: { athletics: 40, awareness: 40, dodge: 40 } };
  const all = {};
  for (const [name, moveOn] of Object.entries(MOMENTS)) {
    const table = createTable(structuredClone(world));
    const [gm] = await table.seat("gm");
    const { message } = await table.outcome(Promise.resolve(moveOn(gm)));
    if (message) throw new Error(message);
    all[name] = table.world;
  }
  return all;
}
