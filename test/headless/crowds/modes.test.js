// The last stand and the assault, and the story that a debrief tells.
import { describe, expect, test } from "vitest";
import { shot } from "../../steps/api.js";
import { spotOf } from "../../steps/bare.js";
import { ALLY, ENEMY, openCrowdTable, RAIDERS, RIFLE } from "../../steps/crowds.js";
import { GATE, PALISADE, refusedWith } from "../../steps/siege.js";
import { FOXHOLE, plan } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";

const PCS = ["Sergeant", "Gunner", "Medic", "Sapper"];

const debriefOf = ({ cards }) => cards().findLast(({ kind, state }) => kind === "closing" && state !== "withdrawn");
const endingOf = (steps) => [steps.sitrep().outcome, debriefOf(steps)?.ending];
const fellAll = ({ run }, tokens) => run(Promise.all(tokens.map(({ actor }) => actor.toggleStatusEffect("dead"))));

describe("a last stand", () => {
  test("needs nothing on the map, and is won by lasting the GM's number of rounds", async () => {
    const steps = await openCrowdTable();
    const { order, makeCombat, run } = steps;
    await order("briefSitrep", { changes: { mode: "last-stand", rounds: 2 } });
    const combat = await makeCombat(PCS);
    await order("startSitrep", { pcs: 4, combat: combat.id });
    await run(combat.nextRound());
    expect(endingOf(steps)).toEqual([null, undefined]);
    await run(combat.nextRound());
    expect(endingOf(steps)).toEqual(["total-victory", "lasted"]);
  });

  test("is won once every wave has come and no enemy of the fight stands", async () => {
    const steps = await openCrowdTable();
    const { order, start, listMade, defeat } = steps;
    await start("last-stand", ["Sergeant", "Raider 1"]);
    const planWave = (round, actor = ENEMY) => order("setWave", { round, actors: [{ actor }] });
    const [first, second, relief] = [await planWave(1), await planWave(3), await planWave(1, ALLY)];
    await planWave(7);
    await order("sendWave", { wave: first });
    await fellAll(steps, listMade());
    for (const wave of [second, relief]) await order("sendWave", { wave });
    await fellAll(steps, [listMade()[1]]);
    expect(endingOf(steps)).toEqual([null, undefined]);
    await defeat("Raider 1");
    expect(endingOf(steps)).toEqual(["total-victory", "wavesDefeated"]);
    expect(debriefOf(steps).marks).toMatchObject({ cutShort: true, time: { now: 1, last: 6 } });
  });

  test("is lost when the last PC falls, and goes on if the GM undoes that", async () => {
    const steps = await openCrowdTable();
    const { order, start, defeat, sitrep } = steps;
    await start("last-stand", PCS);
    for (const name of PCS.slice(1)) await defeat(name);
    expect(sitrep().outcome).toBeNull();
    await defeat("Sergeant");
    expect(endingOf(steps)).toEqual(["defeat", "fallen"]);
    await order("undoEvent", { event: sitrep().events.at(-1).id });
    expect(sitrep().outcome).toBeNull();
  });

  test("is lost with a marker that the PCs protect", async () => {
    const steps = await openCrowdTable();
    const { order, start, run, gm } = steps;
    const well = await order("placeObjective", { name: "Well", spot: spotOf(6, 6) });
    await start("last-stand");
    await run(gm.scene.tokens.get(well).delete());
    expect(endingOf(steps)).toEqual(["defeat", "unprotected"]);
  });

  test("is lost with a work that they protect, and goes on if the volley that broke it is undone", async () => {
    const steps = await openCrowdTable();
    const { order, start, placeWork, fire } = steps;
    const work = await placeWork(GATE, 7, 14);
    await order("markZone", { region: work, role: "control" });
    await start("last-stand");
    const volleys = [];
    for (const { x, y } of steps.works()[0].sections)
      volleys.push(await fire([], { attackers: RAIDERS, work, at: { x, y }, weapon: { ...RIFLE, damage: "99" } }));
    expect(endingOf(steps)).toEqual(["defeat", "unprotected"]);
    await order("undoVolley", { volley: volleys.at(-1).id });
    expect(endingOf(steps)).toEqual([null, undefined]);
  });
});

describe("an assault", () => {
  async function beginAssault(options) {
    const steps = await openCrowdTable(options);
    const { order, placeWork, stand, start } = steps;
    const nest = await placeWork(FOXHOLE, 8, 12, { side: "npc", name: "Nest" });
    const fence = await placeWork(GATE, 10, 12, { side: "npc", name: "Fence" });
    await placeWork(FOXHOLE, 0, 0);
    await stand("Raider 1", 8, 12);
    await order("briefSitrep", { changes: { mode: "assault" } });
    await order("layOutSitrep", {});
    const combat = await start("assault");
    const strike = (column) => order("strikeWork", { work: fence, at: spotOf(10, column), damage: 99 });
    const breakFence = async () => (await strike(12)) && strike(13);
    return { ...steps, nest, fence, breakFence, endRound: () => steps.run(combat.nextRound()) };
  }

  test("is won by clearing and holding one work, and destroying another", async () => {
    const steps = await beginAssault();
    const { sitrep, nest, fence, breakFence, endRound, stand, defeat } = steps;
    expect(sitrep().setup.objectives).toEqual([nest, fence]);
    await breakFence();
    await stand("Sergeant", 8, 12);
    await endRound();
    expect(sitrep()).toMatchObject({ score: 1, removed: [fence], outcome: null });
    await defeat("Raider 1");
    await endRound();
    expect(endingOf(steps)).toEqual(["total-victory", "worksTaken"]);
  });

  test("is lost when time is up, and an undone blow destroys nothing", async () => {
    const { sitrep, breakFence, endRound, order } = await beginAssault();
    await order("undoAction", { action: await breakFence() });
    for (let round = 1; round <= 8; round++) await endRound();
    expect(sitrep()).toMatchObject({ score: 0, outcome: "defeat" });
  });

  test("cannot start without an objective", async () => {
    const steps = await openCrowdTable();
    await steps.order("briefSitrep", { changes: { mode: "assault" } });
    expect(await refusedWith(steps, steps.gm, "startSitrep", { pcs: 4 })).toBe("needs-enemy-work");
  });

  test("tells a player nothing of a hidden work that is an objective", async () => {
    const { order, placeWork, start, run, others, cards } = await openCrowdTable({ logins: ["alice"] });
    const [{ api, scene }] = others;
    const work = await placeWork(FOXHOLE, 8, 12, { side: "npc", hidden: true, name: "Secret nest" });
    await order("markZone", { region: work, role: "control" });
    await run((await start("assault")).nextRound());
    await order("recordEvent", { event: { type: "retreat" } });
    const known = [api.sitrepOf(scene), api.zonesOf(scene), cards().filter(({ whisper }) => whisper.length === 0)];
    expect(JSON.stringify(known)).not.toMatch(new RegExp(`Secret|${work}`));
  });
});

test("the debrief counts what happened in the sitrep, and leaves out what was undone, earlier or secret", async () => {
  const steps = await openCrowdTable({ edit: (world) => (world.scenes[0].walls = []) });
  const { order, placeWork, stand, start, fire, defeat, listMade, run } = steps;
  const targets = [idFor("Sergeant")];
  await placeWork(plan("foxhole", { concealment: true }), 6, 6, { name: "Pit" });
  await placeWork(FOXHOLE, 8, 6, { name: "Secret pit", hidden: true });
  const fence = await placeWork(PALISADE, 0, 5);
  const breakSection = (column) => order("strikeWork", { work: fence, at: spotOf(0, column), damage: 99 });
  await stand("Sergeant", 6, 6);
  await stand("Gunner", 8, 6);
  await order("takeHit", { token: targets[0], hit: shot(5) });
  await fire([45], { targets });
  await breakSection(5);
  await defeat("Raider 4");

  await start("last-stand", ["Sergeant", "Raider 1"]);
  await order("sendWave", { wave: await order("setWave", { actors: [{ actor: ENEMY, count: 3 }] }) });
  await order("setWave", { round: 5, actors: [{ actor: ENEMY }] });
  await order("undoVolley", { volley: (await fire([15, 45], { targets })).id });
  await fire([15, 45, 44], { targets });
  await fire([15], { targets: [idFor("Gunner")] });
  await order("takeHit", { token: targets[0], hit: shot(3) });
  await order("landBlast", { spot: spotOf(6, 7), radius: 1, damage: 4 });
  await breakSection(7);
  const [fallen, deleted] = listMade();
  await fellAll(steps, [fallen]);
  await run(deleted.delete());
  await order("recordEvent", { event: { type: "retreat" } });

  expect(debriefOf(steps).story).toEqual({
    ...{ waves: 1, enemiesDown: 2, sectionsLost: 1, sectionsBroken: 0 },
    works: [{ name: "Pit", stopped: 8 + 3 + 4, turned: 2 }],
  });
});
