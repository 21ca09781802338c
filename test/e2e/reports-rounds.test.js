import { expect, test } from "vitest";
import { cardsOf, read, send, tableFor, textOf, windowOf } from "./parts.js";
import * as set from "./situations.js";

/** A Holdout for four PCs, which scores 4 a round, and an encounter that has not begun. */
async function holdout(duration) {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  await set.objective(gm, "Reactor", { i: 8, j: 9 }, { size: 3 });
  await set.startSitrep(gm, "holdout", duration);
  await set.encounter(gm, "Sergeant", "Raider 1");
  const shown = async () => ({
    score: await set.scoreOn(alice),
    outcome: await textOf(windowOf(alice, "scoreboard").locator(".dig-in-outcome")),
    cards: [await cardsOf(alice, "round").count(), await cardsOf(alice, "closing").count()],
  });
  return { table, gm, alice, shown };
}

test("going back withdraws a round's points and the victory that they won, and going on scores it once more", async () => {
  const { gm, shown } = await holdout("medium");
  for (const button of ["Begin Combat", "Next Round", "Next Round"]) await gm.combat(button);
  const won = { score: "8 of 8", outcome: "Total victory", cards: [2, 1] };
  await expect.poll(shown).toEqual(won);
  for (const [back, on] of [
    ["Previous Round", "Next Round"],
    ["Previous Turn", "Next Turn"],
  ]) {
    await gm.combat(back);
    await expect.poll(shown).toEqual({ score: "4 of 8", outcome: "", cards: [1, 0] });
    await gm.combat(on);
    await expect.poll(shown).toEqual(won);
  }
});

test("beginning a combat is no scoreless round, and going back withdraws the count of those that were", async () => {
  const { gm, alice, shown } = await holdout("long");
  const isWarned = async () => (await textOf(windowOf(alice, "scoreboard"))).includes("scored nothing");
  await send(gm, "recordEvent", { event: { type: "set-rate", rate: 0 } });
  await gm.combat("Begin Combat");
  expect(await shown()).toEqual({ score: "0 of 12", outcome: "", cards: [0, 0] });
  expect(await isWarned()).toBe(false);
  await gm.combat("Next Round");
  await expect.poll(isWarned).toBe(true);
  await gm.combat("Next Round");
  await expect.poll(shown).toEqual({ score: "0 of 12", outcome: "Defeat", cards: [2, 1] });
  await gm.combat("Previous Round");
  await expect.poll(shown).toEqual({ score: "0 of 12", outcome: "", cards: [1, 0] });
  expect(await isWarned()).toBe(true);
  await gm.combat("Previous Round");
  await expect.poll(isWarned).toBe(false);
});

test("Begin Combat scores nothing, Next Turn and Next Round score alike, and another combat scores nothing", async () => {
  const { gm, alice, shown } = await holdout("long");
  await gm.combat("Begin Combat");
  await gm.combat("Next Turn");
  expect(await shown()).toEqual({ score: "0 of 12", outcome: "", cards: [0, 0] });
  await gm.combat("Next Turn");
  await expect.poll(shown).toEqual({ score: "4 of 12", outcome: "", cards: [1, 0] });
  await gm.combat("Next Round");
  const scored = { score: "8 of 12", outcome: "", cards: [2, 0] };
  await expect.poll(shown).toEqual(scored);

  const before = await read(alice, "sitrepOf");
  await set.encounter(gm, "Gunner", "Raider 2");
  for (const button of ["Begin Combat", "Next Round", "Next Round", "Next Round", "End Combat"])
    await gm.combat(button);
  expect(await read(alice, "sitrepOf")).toEqual(before);
  expect(await shown()).toEqual(scored);
  expect(await windowOf(gm, "ask").count()).toBe(0);
});
