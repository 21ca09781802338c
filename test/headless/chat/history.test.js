import { expect, test } from "vitest";
import { contribute, d100, onScene, send, shot } from "../../steps/api.js";
import { changeToken, put } from "../../steps/documents.js";
import { cardsOf, chatOf, shows } from "../../steps/interface.js";
import { begin } from "../../steps/sitrep.js";
import { FOXHOLE, placeSite, placeWork, plan } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

const AT = { i: 6, j: 6 };

const clearLog = async (gm) => {
  await onScene(gm, async () => void (await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id))));
};

async function fight() {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  const { objectives } = await begin(gm);
  const work = await placeWork(gm, FOXHOLE, { i: 7, j: 6 });
  await put(gm, { "Raider 1": { i: 7, j: 6 } });
  await send(gm, "takeHit", { token: idFor("Raider 1"), hit: shot(20) });
  await send(gm, "interact", { token: idFor("Raider 1"), objective: objectives.Gate });
  await gm.combat("Next Round");
  return { table, gm, alice, work, objectives };
}

test("hiding, revealing, renaming and demolishing change no card, and bring none back to a cleared log", async () => {
  const { gm, alice, work, objectives } = await fight();
  const before = await chatOf(alice);
  expect(before).toHaveLength(4);
  async function meddle(expected) {
    for (const changes of [{ hidden: true }, { hidden: false, name: `Other ${expected.length}` }]) {
      for (const token of ["Raider 1", objectives.Well]) await changeToken(gm, token, changes);
      expect(await chatOf(alice)).toEqual(expected);
    }
  }
  await meddle(before);
  await send(gm, "demolishWork", { work });
  await alice.reload();
  expect(await chatOf(alice)).toEqual(before);
  await clearLog(gm);
  await meddle([]);
});

test("a round that is stepped back and forward keeps its card, and one that is played anew gets another", async () => {
  const { gm, alice } = await fight();
  const before = await chatOf(alice);
  await gm.combat("Previous Round");
  expect((await chatOf(alice)).at(-1)).toContain("Taken back.");
  await gm.combat("Next Round");
  expect(await chatOf(alice)).toEqual(before);
  await gm.combat("Previous Round");
  await send(gm, "recordEvent", { event: { type: "adjust", points: 2 } });
  await gm.combat("Next Round");
  expect((await chatOf(alice)).slice(3)).toEqual([
    expect.stringContaining("The GM adjusted the score by +2."),
    expect.stringContaining("Round 1: 2 points 4 of 12"),
  ]);
});

test("a work's card outlasts an untested upgrade and its demolition, and is not recounted", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const work = await placeSite(gm, "Alpha", FOXHOLE, AT);
  await contribute(gm, work, "Sergeant", d100(20, 42));
  await send(gm, "finishWork", { work });
  const [finished] = await chatOf(alice);
  expect(finished).toContain("3 of 2 DoS");
  await onScene(gm, async () => void (await game.settings.set("dig-in", "counting", "rogue-trader")));
  await send(gm, "editWork", { work, switches: { name: "Alpha B" } });
  expect(await chatOf(alice)).toEqual([finished.replace("Alpha", "Alpha B")]);

  await send(gm, "replan", { work, plan: plan("foxhole", { ablative: true }) });
  await send(gm, "finishWork", { work, outright: true });
  await send(gm, "demolishWork", { work });
  expect(await chatOf(alice)).toEqual([
    expect.stringMatching(`^${finished.slice(0, 16)} .*Earlier shifts Sergeant 20 against 42 ?3`),
  ]);
});

test("a new sitrep shuts the card of a contest that was open, and says so", async () => {
  const { gm, alice, objectives } = await fight();
  await put(gm, { Sergeant: { i: 7, j: 4 } });
  await send(alice, "interact", { token: idFor("Sergeant"), objective: objectives.Gate });
  await send(gm, "newSitrep", {});
  await shows(cardsOf(alice, "interact").last()).toMatch(/The contest was not finished, and changed nothing\.$/);
  expect(await alice.notifications("info")).toEqual([
    "A contest ended before everyone had rolled: Sergeant Interacts with Gate.",
  ]);
});

test("a pasted copy of works does not post its original's hits again", async () => {
  const { gm, alice, work } = await fight();
  const before = await chatOf(alice);
  await onScene(
    gm,
    async (scene, id) => void (await scene.createEmbeddedDocuments("Region", [scene.regions.get(id).toObject()])),
    work,
  );
  expect(await chatOf(alice)).toEqual(before);
});
