// A GM may go back to an earlier release, or open a copy of their world in one.
import { expect, test } from "vitest";
import { PASS, playToRoundThree, SERGEANT, spot } from "../../steps/fight-in-progress.js";
import { SANGAR } from "../../steps/own-blueprint.js";
import { release } from "../../steps/releases.js";
import { COMBAT, flagsOf } from "../../steps/stored-world.js";
import { createTable, viewOf } from "../../table/headless/bare-table.js";

const FIRST_RELEASE = await release("943cc18");
const fight = await playToRoundThree();

async function open(saved, build) {
  const world = structuredClone(saved);
  const table = createTable(world, { build });
  const [gm] = await table.seat("gm");
  return { table, world, gm };
}

function formatsIn({ scenes: [scene] }) {
  const { journal, sitreps } = flagsOf(scene);
  const journals = [
    journal,
    ...Object.values(sitreps),
    ...scene.regions.flatMap((region) => flagsOf(region).work ?? []),
  ];
  return new Set(journals.map(({ format }) => format));
}

test("a world that uses nothing new stays format 1, and the first release finds the same figures in it", async () => {
  const [now, then] = [await open(fight.world), await open(fight.world, FIRST_RELEASE)];
  expect(formatsIn(fight.world)).toEqual(new Set([1]));
  expect([then.gm.notices, then.table.errors]).toEqual([[], []]);
  // Later releases may add fields.
  expect(viewOf(now.gm)).toMatchObject(viewOf(then.gm));
});

test("the first release warns of a newer work, plays on around it, and overwrites nothing of it", async () => {
  const now = await open(fight.world);
  const { id } = await now.table.outcome(
    now.gm.send("placeWork", { name: "Eyrie", plan: { blueprint: SANGAR }, spot: spot(1, 1) }),
  );
  await now.table.outcome(now.gm.send("contribute", { work: id, token: SERGEANT, skill: "technomat", check: PASS }));
  expect(formatsIn(now.world)).toEqual(new Set([1, 2]));
  const tracesIn = ({ scenes: [scene], messages }) => ({
    region: scene.regions.find(({ _id }) => _id === id),
    tiles: scene.tiles.filter((tile) => flagsOf(tile).part.work === id),
    cards: messages.filter((message) => flagsOf(message).card.subject === id),
  });

  const { table, world, gm } = await open(now.world, FIRST_RELEASE);
  const over = { region: id, name: "Over it", plan: { blueprint: "foxhole" } };
  expect(await table.outcome(gm.send("applyWork", over))).toMatchObject({ code: "unreadable" });
  expect(await table.outcome(gm.send("demolishWork", { work: id }))).toMatchObject({ code: "no-work" });
  await table.outcome(gm.send("demolishWork", { work: fight.line }));
  await table.outcome(gm.game.combats.get(COMBAT).nextRound());
  expect(gm.notices).toMatchObject([{ level: "warn", html: expect.stringMatching(/Eyrie.*newer version/) }]);
  expect(tracesIn(now.world)).toMatchObject({ tiles: { length: 2 }, cards: { length: 1 } });
  expect([tracesIn(world), table.errors]).toEqual([tracesIn(now.world), []]);

  const back = viewOf((await open(world)).gm);
  expect([back.works.at(-1), back.sitrep.round]).toEqual([viewOf(now.gm).works.at(-1), 4]);
});
