// `npm run screenshot`: draws the README's picture, at the practice table.
import { idFor, openTable } from "../test/browser/harness.js";
import { send, spotAt } from "../test/steps/api.js";

const PLACES = {
  Sergeant: [7, 6],
  Gunner: [7, 7],
  Medic: [7, 9],
  Sapper: [3, 12],
  "Raider 1": [9, 13],
  "Raider 2": [7, 16],
};

const table = await openTable({
  edit({ scenes }) {
    for (const token of scenes[0].tokens) {
      const [row, column] = PLACES[token.name] ?? [];
      if (row) Object.assign(token, { x: column * 100, y: row * 100 });
    }
  },
});
try {
  const gm = await table.join("gm");
  const at = (i, j) => spotAt(gm, { i, j });
  const idOf = async (name) => (await gm.token(name)).id;

  const trench = { blueprint: "trench", addons: { sandbags: true, "firing-step": true } };
  await send(gm, "placeWork", { name: "Front line", plan: trench, spot: await at(7, 5), finished: true });
  await send(gm, "takePosition", { token: await idOf("Medic"), position: "ducked" });
  const house = { blueprint: "house", building: { cover: 16, capacity: 6 }, addons: { "firing-holes": true } };
  await send(gm, "applyWork", { name: "Farmhouse", plan: house, region: idFor("Farmhouse"), finished: true });
  const foxhole = { blueprint: "foxhole", addons: { concealment: true, ablative: true } };
  const work = await send(gm, "placeWork", { name: "Listening post", plan: foxhole, spot: await at(3, 3) });
  for (const [name, roll] of Object.entries({ Sergeant: 27, Gunner: 38 })) {
    const check = { dice: "d100", roll, target: 42, bonus: 0 };
    await send(gm, "contribute", { work, token: await idOf(name), skill: "athletics", check });
  }

  await send(gm, "briefSitrep", {
    changes: { duration: "long", stakes: "Hold the farm until the convoy is through." },
  });
  await send(gm, "placeObjective", { name: "Vox set", art: "terminal", spot: await at(3, 11) });
  await send(gm, "placeObjective", { name: "Munitions", art: "crate", spot: await at(4, 6) });
  const relay = await send(gm, "placeObjective", { name: "Relay", art: "relay", spot: await at(9, 12) });
  await gm.addToCombat("Sergeant", "Raider 1");
  await gm.combat("Begin Combat");
  await send(gm, "startSitrep", { pcs: 4, combat: table.world.combats[0]._id });
  await gm.combat("Next Round");
  await send(gm, "interact", { token: await idOf("Raider 1"), objective: relay });
  await gm.combat("Next Round");

  const alice = await table.join("alice");
  await alice.evaluate(() => canvas.animatePan({ x: 1150, y: 600 }));
  await table.settle();
  await alice.page.screenshot({ path: "docs/practice-table.png" });
} finally {
  await table.close();
}
