// Each command that makes several writes is interrupted at each write in turn, including those of the upkeep that
// follows it. Sending it again must then give the same result as an uninterrupted run.
import { expect, test } from "vitest";
import { d100 } from "../../steps/api.js";
import { openBareTable, snapshotOf, spotOf } from "../../steps/bare.js";
import { registerHealthAdapter } from "../../steps/blasts.js";
import { OUTPOST } from "../../steps/defences.js";
import { FOXHOLE, TRENCH } from "../../steps/works.js";
import { createTable } from "../../table/headless/bare-table.js";
import { idFor } from "../../table/store/seed.js";

const RAIDERS = ["Raider 1", "Raider 2"].map(idFor);
const PIT = { name: "Pit", plan: FOXHOLE, direction: 0, side: "pc", hidden: false, finished: true };

async function planWave({ order, start }) {
  await order("placeObjective", { name: "Gate", spot: spotOf(7, 5) });
  const zone = await order("placeZone", { role: "ingress", spot: spotOf(8, 10) });
  await start("fortify", ["Sergeant", "Raider 1"]);
  return order("setWave", { round: 1, zone, tokens: RAIDERS });
}

async function occupyTwoWorks({ placeWork, stand }) {
  for (const [name, row] of [
    ["Sergeant", 6],
    ["Gunner", 7],
  ]) {
    await placeWork(FOXHOLE, row, 6);
    await stand(name, row, 6);
  }
  return { spot: spotOf(6, 7), radius: 1, damage: 30 };
}

async function aimVolley(steps) {
  await occupyTwoWorks(steps);
  return {
    attackers: [1, 2, 3, 4].map((number) => idFor(`Raider ${number}`)),
    work: steps.works()[0].id,
    weapon: { toHit: 50, damage: 10 },
  };
}

async function fireVolley(steps) {
  steps.gm.env.dice.push(15, 15, 15, 15);
  return steps.order("volley", await aimVolley(steps));
}

async function planWaveOfActors(steps) {
  const wave = await planWave(steps);
  return (await steps.order("setWave", { wave, actors: [{ actor: idFor("enemy"), count: "1d20" }] })) && wave;
}

/** Each function sets the scene, and returns the command's arguments. A second function may play on afterwards. */
const SCENARIOS = {
  placeWork: [() => ({ name: "Line", plan: TRENCH, spot: spotOf(6, 5), finished: true })],
  placeLayout: [
    async ({ order }) => {
      const works = [0, 2].map((x) => ({ ...PIT, name: `Pit ${x}`, offset: { x, y: 0 }, hazards: [] }));
      await order("saveToLibrary", { layouts: [{ name: "Pits", works }] });
      return { layout: "Pits", spot: spotOf(6, 5) };
    },
  ],
  demolishWork: [
    async ({ order, placeWork }) => {
      const work = await placeWork(TRENCH, 6, 5, { finished: false });
      await order("contribute", { work, token: idFor("Sergeant"), skill: "athletics", check: d100(20) });
      return { work };
    },
  ],
  settleWork: [
    async ({ order, placeWork }) => {
      await order("setPreparation", { hours: 8, stores: { timber: 5 } });
      const work = await placeWork({ blueprint: "palisade" }, 6, 5, { finished: false });
      await order("contribute", { work, token: idFor("Sergeant"), skill: "athletics", check: d100(20) });
      return { work };
    },
  ],
  contributeCrew: [
    async ({ placeWork }) => ({
      work: await placeWork(TRENCH, 6, 5, { finished: false }),
      tests: ["Sergeant", "Gunner"].map((name) => ({ token: idFor(name), skill: "athletics", check: d100(20) })),
    }),
  ],
  acceptProposal: [
    async ({ order }) => {
      await order("setPreparation", { hours: 8 });
      return { proposal: await order("proposeWork", { name: "Pit", plan: FOXHOLE, spot: spotOf(6, 5) }) };
    },
  ],
  importDefence: [() => ({ defence: OUTPOST }), ({ order }) => order("startSitrep", { pcs: 4 })],
  undoDefence: [async ({ order }) => ({ defence: await order("importDefence", { defence: OUTPOST }) })],
  playAgain: [
    async (steps) => {
      const work = await steps.placeWork(TRENCH, 2, 5);
      await steps.order("sendWave", { wave: await planWaveOfActors(steps) });
      await steps.order("demolishWork", { work });
      await steps.placeWork(FOXHOLE, 0, 0);
      await steps.defeat("Raider 3");
      return {};
    },
  ],
  saveToLibrary: [() => ({ plans: [PIT] })],
  removeFromLibrary: [
    async ({ order }) => (await order("saveToLibrary", { plans: [PIT] })) && { shelf: "plans", name: "Pit" },
  ],
  landBlast: [occupyTwoWorks],
  applyDamage: [
    async (steps) => ({ source: await steps.order("landBlast", await occupyTwoWorks(steps)) }),
    ({ order }, { source }) => order("undoBlast", { blast: source }),
  ],
  volley: [aimVolley],
  "applyDamage of a volley": [
    async (steps) => ({ source: await fireVolley(steps) }),
    ({ order }, { source }) => order("undoVolley", { volley: source }),
  ],
  undoVolley: [
    async (steps) => {
      const volley = await fireVolley(steps);
      return (await steps.order("applyDamage", { source: volley })) && { volley };
    },
  ],
  "sendWave of actors": [
    async (steps) => ({ wave: await planWaveOfActors(steps) }),
    ({ order }, args) => order("recallWave", args),
  ],
  "recallWave of actors": [
    async (steps) => {
      const wave = await planWaveOfActors(steps);
      return (await steps.order("sendWave", { wave })) && { wave };
    },
  ],
  applyHit: [() => ({ source: idFor("hit"), token: RAIDERS[0], damage: 4 })],
  undoBlast: [
    async (steps) => {
      const blast = await steps.order("landBlast", await occupyTwoWorks(steps));
      return (await steps.order("applyDamage", { source: blast })) && { blast };
    },
  ],
  answerRequest: [
    async ({ placeWork, order, works }) => {
      const work = await placeWork({ blueprint: "minefield" }, 6, 5);
      const [token, stop] = [idFor("Raider 1"), { x: 900, y: 900, elevation: 0 }];
      const request = await order("meetTrap", { work, hazard: works()[0].hazards[0].id, token, stop });
      await order("setTrapWeapon", { work, weapon: { name: "Mine", damage: "9", radius: 1 } });
      return { request, token, check: d100(90) };
    },
  ],
  strikeWork: [
    async ({ placeWork }) => ({ work: await placeWork({ blueprint: "palisade" }, 6, 5), at: spotOf(6, 7), damage: 30 }),
  ],
  setGate: [async ({ placeWork }) => ({ work: await placeWork({ blueprint: "gate" }, 6, 5), state: "open" })],
  searchForMines: [
    async ({ placeWork, stand }) => {
      for (const column of [5, 7]) await placeWork({ blueprint: "pit-trap" }, 6, column);
      await stand("Raider 1", 6, 6);
      return { token: RAIDERS[0], check: d100(1) };
    },
  ],
  undoAction: [
    async ({ placeWork, stand, order }) => {
      const work = await placeWork({ blueprint: "palisade" }, 6, 5);
      await stand("Raider 1", 7, 7);
      const action = await order("setCharge", { work, at: spotOf(6, 7), token: RAIDERS[0], check: d100(1) });
      return (await order("setOffCharge", { charge: action })) && { action };
    },
  ],
  placeObjective: [() => ({ name: "Reactor", spot: spotOf(6, 9), size: 3, zone: true })],
  markObjectives: [() => ({ tokens: [idFor("Sergeant"), idFor("Raider 1")] })],
  clearObjectives: [
    async ({ order }) => {
      await order("markObjectives", { tokens: [idFor("Sergeant")] });
      const marker = await order("placeObjective", { name: "Reactor", spot: spotOf(6, 9), size: 3, zone: true });
      return { tokens: [idFor("Sergeant"), marker] };
    },
  ],
  placeZone: [() => ({ role: "control", spot: spotOf(6, 5) })],
  clearZones: [
    async ({ order }) => {
      await order("markZone", { region: idFor("Farmhouse"), role: "control" });
      return { zones: [idFor("Farmhouse"), await order("placeZone", { role: "control", spot: spotOf(6, 5) })] };
    },
  ],
  setWave: [async (steps) => ({ wave: await planWave(steps), tokens: [RAIDERS[0], idFor("Raider 3")], reveal: true })],
  sendWave: [async (steps) => ({ wave: await planWave(steps) }), ({ order }, args) => order("recallWave", args)],
  recallWave: [
    async (steps) => {
      const wave = await planWave(steps);
      return (await steps.order("sendWave", { wave })) && { wave };
    },
  ],
  newSitrep: [
    async (steps) => (await planWave(steps)) && { waves: "same-zones" },
    ({ order }) => order("startSitrep", { pcs: 4 }),
  ],
  extract: [
    async ({ startTransport }) => (await startTransport()) && { token: idFor("Medic") },
    ({ order }) => order("resetSitrep", {}),
  ],
  shareSight: [
    async ({ startTransport, order }) => {
      await startTransport();
      await order("extract", { token: idFor("Sergeant") });
      return { user: idFor("alice") };
    },
    ({ order }) => order("resetSitrep", {}),
  ],
};

/** Makes the tab's write with this number fail, and returns a function that counts the tab's writes. */
function failWrite({ env }, number) {
  const { write } = env;
  let count = 0;
  env.write = (data) => (++count === number ? Promise.reject(new Error("The server is away.")) : write(data));
  return () => count;
}

/** A second sending has a new id, and so do the things that it makes. */
function withoutIds(snapshot, seededWorld) {
  const text = JSON.stringify(snapshot).replace(/\b[A-Za-z0-9]{16}\b/g, (id) =>
    seededWorld.includes(id) ? id : "new",
  );
  return JSON.parse(text);
}

test.each(Object.keys(SCENARIOS))("%s gives the same result after a failure at any write", async (title) => {
  const [setUp, playOn] = SCENARIOS[title];
  const [name] = title.split(" ");
  const tableOptions = { onReady: registerHealthAdapter };
  const prepared = await openBareTable({ tableOptions });
  const args = await setUp(prepared);
  const saved = JSON.stringify(prepared.world);

  async function play(failingWrite) {
    const steps = await openBareTable({ tableOptions, edit: (world) => Object.assign(world, JSON.parse(saved)) });
    // Each die always shows the same, so that a second sending rolls what the first did.
    steps.gm.env.random = () => 0.14;
    const countWrites = failWrite(steps.gm, failingWrite);
    const { code } = await steps.table.outcome(steps.gm.send(name, args));
    const writes = countWrites();
    if (code) await steps.order(name, args);
    const snapshots = [snapshotOf(steps)];
    if (playOn) snapshots.push((await playOn(steps, args)) && snapshotOf(steps));
    return { writes, result: withoutIds(snapshots, saved) };
  }

  const { writes, result } = await play(0);
  expect(writes).toBeGreaterThan(1);
  for (let number = 1; number <= writes; number++)
    expect((await play(number)).result, `write ${number}`).toEqual(result);
});

test("the GM is told when upkeep keeps failing", async () => {
  const { table, gm, placeWork } = await openBareTable();
  const { write } = gm.env;
  gm.env.write = (data) => (data.type === "Tile" ? Promise.reject(new Error("No Tiles.")) : write(data));
  await placeWork(TRENCH, 6, 5);
  await table.clock.settle();
  expect(gm.notices).toEqual([expect.objectContaining({ html: expect.stringContaining("could not bring the map") })]);
});

test("templates that failed to load are loaded again at their next use", async () => {
  const { gm, placeWork, cards } = await openBareTable();
  const { handlebars } = gm.foundry.applications;
  const { loadTemplates } = handlebars;
  handlebars.loadTemplates = () => ((handlebars.loadTemplates = loadTemplates), Promise.reject(new Error("Offline.")));
  await placeWork(TRENCH, 6, 5, { finished: false });
  expect(cards()).toMatchObject([{ kind: "work" }]);
});

test.each([
  ["a".repeat(16), "z".repeat(16)],
  ["z".repeat(16), "a".repeat(16)],
])("of two tabs that race, the one whose test is dropped is told so (%s first)", async (...ids) => {
  const { world, placeWork } = await openBareTable();
  const work = await placeWork(TRENCH, 6, 5, { finished: false });
  const table = createTable(world);
  const tabs = await table.seat("gm", "gm");
  const race = (names) =>
    table.outcome(
      Promise.allSettled(
        tabs.map((tab, at) =>
          tab.send(
            "contribute",
            { work, token: idFor(names[at]), skill: "athletics", check: d100(20) },
            names[0][0] + ids[at].slice(1),
          ),
        ),
      ),
    );
  const { id: rivals } = await race(["Sergeant", "Sergeant"]);
  expect(rivals.map(({ status, reason }) => reason?.code ?? status)).toEqual(["fulfilled", "already-tested"]);
  const { id: compatible } = await race(["Gunner", "Medic"]);
  const told = [rivals[0], ...compatible].map(({ value }) => value);
  for (const { api, scene } of tabs) expect(api.worksOf(scene)[0].progress.tests.map(({ id }) => id)).toEqual(told);
});
