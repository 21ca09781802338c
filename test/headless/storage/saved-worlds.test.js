// A saved world of format 1 must open for ever, and what cannot be read must be left as it is.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LATEST_FORMAT } from "../../../src/storage/migrations/formats.js";
import { foxhole } from "../../unit/rules/support.js";
import { idFor } from "../../table/store/seed.js";
import { GUARD, GUNNER, MEDIC, PASS, RAIDER, SERGEANT, spot } from "../../steps/fight-in-progress.js";
import { COMBAT, entriesOf, storedWorld, flagsOf, HOUSE, STAIR } from "../../steps/stored-world.js";
import { createTable, publicViewOf, viewOf } from "../../table/headless/bare-table.js";

/** Commit 943cc18 saved this world. It stands for the worlds that GMs have saved, so it is never made again. */
const SAVED = JSON.parse(readFileSync(new URL("../../fixtures/format-1.json", import.meta.url), "utf8"));
const { site, line, objectives, sitrep, contest } = SAVED;

const sceneOf = (world) => world.scenes[0];
const regionOf = (world, id) => sceneOf(world).regions.find(({ _id }) => _id === id);

async function open(change = () => {}) {
  const world = structuredClone(SAVED.world);
  change(world);
  const before = structuredClone(world);
  const table = createTable(world);
  const [gm, alice] = await table.seat("gm", "alice");
  return { table, world, before, gm, alice };
}

/** All but the art and the cards, which a later release may draw and word otherwise. */
function meaningOf(world) {
  const { regions, tokens, walls, flags } = sceneOf(world);
  const own = regions.filter((region) => !flagsOf(region).part);
  // An objective is given an actor, and is put under the characters.
  const characters = tokens.map((token) => (flagsOf(token).objective ? { ...token, actorId: null, sort: 0 } : token));
  return {
    own,
    wires: regions.length - own.length,
    characters,
    walls,
    flags: { ...flags["dig-in"], posted: undefined, tokenMarks: undefined },
  };
}

describe("a world saved in format 1", () => {
  test("opens whole, for the GM and for a player", async () => {
    const { table, gm, alice } = await open();
    const { works, sitrep, requests, cover } = viewOf(gm);
    expect([table.errors, gm.notices, publicViewOf(alice)]).toEqual([[], [], publicViewOf(gm)]);
    expect(works).toMatchObject([
      { name: "Farmhouse", condition: "worn", hazards: [{ state: "set" }, { state: "spent" }] },
      { name: '<Alpha> "Bob\'s" & Co', built: null, progress: { pool: 4, dos: 10, tests: [{ token: GUNNER }] } },
      { name: "Hole", built: foxhole(), progress: null },
      { name: "Nest", side: "npc", progress: { pool: 0, dos: 2 } },
      { name: "Line", wear: [1], hazards: [{ kind: "wire" }] },
    ]);
    expect(cover[GUNNER]).toMatchObject({ work: line, position: "ducked", cover: 15, concealment: -20 });
    expect(cover[MEDIC]).toMatchObject({ work: line, position: "standing", cover: 12 });
    const held = objectives.slice(1);
    expect(sitrep).toMatchObject({ stakes: "The harvest", round: 3, score: 6, threshold: 18, held, outcome: null });
    expect(requests.map(({ kind, tokens }) => [kind, tokens])).toEqual([
      ["call", [SERGEANT, MEDIC]],
      ["grenade", [GUNNER]],
      ["contest", [GUARD, RAIDER]],
    ]);
  });

  test("means the same after it is opened, with no card added or lost", async () => {
    const { world, before } = await open();
    expect(meaningOf(world)).toEqual(meaningOf(before));
    expect(world.messages.map(({ _id }) => _id)).toEqual(before.messages.map(({ _id }) => _id));
  });

  test("does not offer again the hours that were put on the clock", async () => {
    const { table, gm } = await open();
    const [{ id: hole }] = viewOf(gm).works.filter(({ name }) => name === "Hole");
    const clockTestsOf = (work) => {
      const test = entriesOf(flagsOf(regionOf(SAVED.world, work)).work).find(({ type }) => type === "test");
      return table.outcome(gm.send("clockShifts", { tests: [`${work}:${test.id}`] }));
    };
    expect(await clockTestsOf(hole)).toMatchObject({ code: "clocked" });
    expect(await clockTestsOf(site)).toHaveProperty("id");
  });

  test("can be played on, and its house gives back the walls and the stair", async () => {
    const { table, world, gm, alice } = await open();
    await table.outcome(alice.send("contribute", { work: site, token: SERGEANT, skill: "athletics", check: PASS }));
    for (const token of [GUARD, RAIDER])
      await table.outcome(gm.send("answerRequest", { request: contest, token, check: PASS }));
    await table.outcome(gm.game.combats.get(COMBAT).nextRound());
    expect([viewOf(alice).works[1].progress.pool, viewOf(alice).sitrep.score]).toEqual([7, 9]);

    const fittings = (world) => [sceneOf(world).walls, regionOf(world, STAIR).behaviors];
    expect(fittings(world)).not.toEqual(fittings(storedWorld()));
    await table.outcome(gm.send("demolishWork", { work: HOUSE }));
    expect(fittings(world)).toEqual(fittings(storedWorld()));
  });
});

const SPOILS = [
  ["newer", /newer version/, (journal) => Object.assign(journal, { format: LATEST_FORMAT + 1, pages: [] })],
  ["damaged", /cannot read/, (journal) => (journal.log[idFor("junk")] = { 99: { type: "paint" } })],
];

describe.each(SPOILS)("what is %s", (_, sentence, spoil) => {
  /** Play goes on around it, and the GM has heard of it once and the player not at all. */
  async function playOn({ table, gm, alice }, name) {
    await table.outcome(alice.send("contribute", { work: site, token: SERGEANT, skill: "athletics", check: PASS }));
    await table.outcome(gm.send("placeWork", { name: "New", plan: foxhole(), spot: spot(1, 1) }));
    await table.outcome(gm.scene.regions.get(HOUSE).update({ color: "#000000" }));
    const { works } = viewOf(alice);
    expect([works.find(({ id }) => id === site).progress.pool, works.at(-1).name]).toEqual([7, "New"]);
    expect([table.errors, alice.notices]).toEqual([[], []]);
    expect(gm.notices).toMatchObject([{ level: "warn", html: expect.stringMatching(sentence) }]);
    expect(gm.notices[0].html).toContain(name);
  }

  const cardsOf = (world, subject) => world.messages.filter((message) => flagsOf(message).card.subject === subject);

  test.each([
    ["Farmhouse", HOUSE],
    ["Line", line],
  ])("in the work %s is left with its art, wire, walls and cards, and reported once", async (name, id) => {
    const opened = await open((world) => spoil(flagsOf(regionOf(world, id)).work));
    const { table, gm, world, before } = opened;
    const tracesIn = (world) => {
      const { tiles, regions, walls } = sceneOf(world);
      const parts = [...tiles, ...regions].filter((document) => flagsOf(document).part?.work === id);
      return [flagsOf(regionOf(world, id)), parts, walls, regionOf(world, STAIR), cardsOf(world, id)];
    };
    await playOn(opened, name);
    const over = { region: id, name: "Over it", plan: foxhole() };
    expect(await table.outcome(gm.send("applyWork", over))).toMatchObject({ code: "unreadable" });
    expect(await table.outcome(gm.send("demolishWork", { work: id }))).toMatchObject({ code: "no-work" });
    expect(tracesIn(world)).toEqual(tracesIn(before));
  });

  test("in a sitrep is left with its cards, and the next sitrep can begin", async () => {
    const tracesIn = (world) => [flagsOf(sceneOf(world)).sitreps[sitrep], cardsOf(world, sitrep)];
    const opened = await open((world) => spoil(tracesIn(world)[0]));
    const { table, gm, world, before } = opened;
    expect(viewOf(gm).sitrep).toBeNull();
    await table.outcome(gm.send("newSitrep", {}));
    await table.outcome(gm.send("startSitrep", { pcs: 3 }));
    await playOn(opened, sitrep);
    expect([viewOf(gm).sitrep.threshold, tracesIn(world)]).toEqual([6, tracesIn(before)]);
  });

  test("in the scene's own journal is not written to", async () => {
    const journalIn = (world) => flagsOf(sceneOf(world)).journal;
    const opened = await open((world) => spoil(journalIn(world)));
    await playOn(opened, "shifts and scale");
    expect(await opened.table.outcome(opened.gm.send("setScale", { metres: 1 }))).toMatchObject({ code: "unreadable" });
    expect(journalIn(opened.world)).toEqual(journalIn(opened.before));
  });
});

test("a list of sitreps that is no list is not written over", async () => {
  const { table, gm, world } = await open((world) => (flagsOf(sceneOf(world)).sitreps = "junk"));
  expect(await table.outcome(gm.send("newSitrep", {}))).toMatchObject({ code: "unreadable" });
  expect([flagsOf(sceneOf(world)).sitreps, gm.notices.length, table.errors]).toEqual(["junk", 1, []]);
});

test.each([[null], ["junk"], [-0.5], [1e12], [[null]], [{}]])(
  "%j in any flag but a journal, or in any of its values, stops nothing",
  async (junk) => {
    const spoil = (value) =>
      Object.fromEntries(
        Object.entries(value).map(([key, inner]) => [
          key,
          typeof inner === typeof junk && key !== "format" && key !== "mark" ? junk : inner,
        ]),
      );
    for (const spoiled of [() => junk, (value) => (Array.isArray(value) ? value.map(spoil) : spoil(value))]) {
      const { table, gm } = await open((world) => {
        const scene = sceneOf(world);
        for (const flags of [scene, ...scene.regions, ...scene.tiles, ...scene.walls, ...world.messages].map(flagsOf)) {
          for (const key of Object.keys(flags))
            if (!["work", "journal", "sitreps"].includes(key)) flags[key] = spoiled(flags[key]);
        }
      });
      await table.outcome(gm.game.combats.get(COMBAT).delete());
      const { works, sitrep } = viewOf(gm);
      expect([table.errors, works.length, sitrep.score]).toEqual([[], 5, 6]);
    }
  },
);
