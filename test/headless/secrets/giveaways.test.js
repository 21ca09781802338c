import { describe, expect, test } from "vitest";
import { protectionOf, read, send } from "../../steps/api.js";
import { change, changeToken, put, withSkills } from "../../steps/documents.js";
import {
  cardsOf,
  chatOf,
  hudAction,
  markOn,
  openTool,
  pinsOn,
  press,
  shows,
  textOf,
  windowOf,
} from "../../steps/interface.js";
import { secretsShownTo } from "../../steps/secrets.js";
import { begin, formOf } from "../../steps/sitrep.js";
import { fortifyFarm, FOXHOLE, placeFinished, placeWork, plan, TRAPPED_HOUSE, wireOn } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const AT = { i: 6, j: 6 };

test.each([
  ["to its owner only", { displayName: 40 }, "An enemy took Gate."],
  ["to nobody", { displayName: 0 }, "An enemy took Gate."],
  ["while it is hidden", { hidden: true }, "Someone took Gate."],
  ["on hover", { displayName: 30 }, "Raider 1 took Gate."],
])(
  "an NPC whose name is displayed %s is named so in the players' chat, and in full in the GM's",
  async (_, display, text) => {
    const [, gm, alice] = await tableFor({}, "gm", "alice");
    const { objectives } = await begin(gm);
    await put(gm, { "Raider 1": { i: 7, j: 6, ...display } });
    await send(gm, "interact", { token: idFor("Raider 1"), objective: objectives.Gate });
    await change(gm, "tokens", idFor("Raider 1"), null);
    await gm.table.restart();
    expect([await textOf(cardsOf(alice, "interact")), await textOf(cardsOf(gm, "interact"))]).toEqual([
      text,
      "Raider 1 took Gate.",
    ]);
  },
);

test("a hidden enemy keeps nobody out of the squad's foxhole until it is revealed", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, FOXHOLE, AT);
  await put(gm, { "Raider 1": { ...AT, hidden: true } });
  await put(gm, { Gunner: AT });
  await openTool(alice, "works");
  await shows(windowOf(alice, "works")).toMatch(/1 of 1 place taken Gunner Rules/);
  expect(await protectionOf(gm, "Raider 1")).toMatchObject({ cover: 8 });
  await put(gm, { "Raider 1": { hidden: false } });
  await shows(windowOf(alice, "works")).toContain("1 of 1 place taken Raider 1 and Gunner (waiting)");
});

test("a trap that a hidden raider has noticed stays armed for the players until the raider is revealed", async () => {
  const [, gm, alice] = await tableFor({ edit: withSkills }, "gm", "alice");
  const work = await placeWork(gm, TRAPPED_HOUSE, AT);
  await send(gm, "placeHazard", { work, kind: "trap", at: await gm.centre({ i: 6, j: 5 }) });
  await put(gm, { "Raider 1": { i: 4, j: 5, hidden: true } });
  await gm.rolls(1);
  await put(gm, { "Raider 1": { i: 6, j: 5 } });
  expect([await pinsOn(gm, "trap"), await pinsOn(alice, "trap")]).toEqual([["550,650 Noticed."], ["550,650 Armed."]]);
  await put(gm, { "Raider 1": { hidden: false } });
  expect(await pinsOn(alice, "trap")).toEqual(["550,650 Noticed."]);
});

test("hidden wire costs no movement, so that no ruler shows it", async () => {
  const [table, gm] = await tableFor({}, "gm");
  const work = await placeWork(gm, plan("trench", { wire: { opening: 1 } }), AT, { hidden: true });
  await send(gm, "placeHazard", { work, kind: "wire", at: await gm.centre({ i: 6, j: 5 }) });
  expect(wireOn(table)).toEqual([]);
  await send(gm, "editWork", { work, switches: { hidden: false } });
  expect(wireOn(table)).toHaveLength(1);
});

test("a token with the secret disposition has no badge or name for a player", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeWork(gm, FOXHOLE, AT);
  await put(gm, { "Raider 1": { ...AT, disposition: -2 } });
  await openTool(alice, "works");
  await shows(windowOf(alice, "works")).toContain("1 of 1 place taken Someone");
  expect([await markOn(alice, "Raider 1"), await markOn(gm, "Raider 1")]).toEqual([null, "Cover 8. Alpha, standing"]);
});

describe("a roll through the game system puts no secret in the chat", () => {
  const throughSystem = (within) => press(within, "Roll with the game system's prompt");
  const secret = { name: "Secret thing", hidden: true };
  const sitDown = () => tableFor({ system: "dark-heresy" }, "gm", "alice");

  test("not hidden works", async () => {
    const [, gm, alice] = await sitDown();
    const work = await placeFinished(gm, "Secret ambush", plan("trench", { "grenade-sumps": true }), AT, {
      hidden: true,
    });
    await put(gm, { "Raider 1": AT });
    await send(gm, "landGrenade", { work, at: await gm.centre(AT) });
    await throughSystem(windowOf(gm, "rolls"));
    expect([await chatOf(alice), await read(gm, "requestsOf")]).toEqual([[], []]);
    expect(await gm.notifications("info")).toEqual([expect.stringContaining("rolled without the game system")]);
  });

  test.each(["objective", "opponent"])("not a hidden %s", async (which) => {
    const [, gm, alice] = await sitDown();
    const { objectives } = await begin(gm, { fighters: ["Sergeant"] });
    await changeToken(gm, which === "objective" ? objectives.Gate : "Raider 1", secret);
    await put(gm, { Sergeant: { i: 7, j: 4 }, "Raider 1": { i: 7, j: 6 } });
    await send(gm, "interact", { token: idFor("Raider 1"), objective: objectives.Gate });
    await throughSystem(formOf(gm, "Sergeant"));
    await throughSystem(windowOf(gm, "rolls"));
    expect([await secretsShownTo(alice), await read(gm, "requestsOf")]).toEqual([[], []]);
    await shows(cardsOf(alice, "interact")).toMatch(/Sergeant \w+ Rolled \d+ against/);
  });

  test("not a hidden token's Breach", async () => {
    const [, gm, alice] = await sitDown();
    await fortifyFarm(gm, plan("house", { barricades: true }));
    await put(gm, { "Raider 1": { i: 5, j: 11, ...secret } });
    await hudAction(gm, secret.name, "Breach the barricade");
    await gm.rolls(1);
    await throughSystem(windowOf(gm, "breach"));
    expect(await chatOf(alice)).toEqual([expect.stringMatching(/^\w+ Someone breaches the barricade\.$/)]);
  });
});
