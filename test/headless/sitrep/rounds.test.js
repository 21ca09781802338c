import { expect, test } from "vitest";
import { read, send } from "../../steps/api.js";
import { changeCombat, encounter, makeCombat, put } from "../../steps/documents.js";
import {
  answer,
  cardsOf,
  hudAction,
  lastWarning,
  markOn,
  press,
  shows,
  textOf,
  type,
  windowOf,
} from "../../steps/interface.js";
import { begin, boardOf, placeObjective, scoreOf, scoreOn, startSitrep, toolsOf, undo } from "../../steps/sitrep.js";
import { tableFor } from "../table-for.js";

/** A Holdout for four PCs, which scores 4 a round, and an encounter that has not begun. */
async function holdout(duration) {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  await placeObjective(gm, "Reactor", { i: 8, j: 9 }, { size: 3 });
  await startSitrep(gm, "holdout", duration);
  await encounter(gm, "Sergeant", "Raider 1");
  const shown = async () => ({
    score: await scoreOn(alice),
    outcome: await textOf(windowOf(alice, "scoreboard").locator(".dig-in-outcome")),
    cards: [await cardsOf(alice, "round").count(), await cardsOf(alice, "closing").count()],
  });
  return { table, gm, alice, shown };
}

const roundCards = (client) => shows(cardsOf(client, "round").locator("b"));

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
  await expect.poll(shown).toEqual({ score: "0 of 12", outcome: "Defeat", cards: [1, 1] });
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
  await encounter(gm, "Gunner", "Raider 2");
  for (const button of ["Begin Combat", "Next Round", "Next Round", "Next Round", "End Combat"])
    await gm.combat(button);
  expect(await read(alice, "sitrepOf")).toEqual(before);
  expect(await shown()).toEqual(scored);
  expect(await windowOf(gm, "ask").count()).toBe(0);
});

test("every way of changing the round gives the same score, with one card a round, under two GMs", async () => {
  const [, gm, gm2, alice] = await tableFor({}, "gm", "gm2", "alice");
  await begin(gm, { pcs: 5 });
  await gm.combat("Previous Round");
  await gm.combat("Begin Combat");
  await gm.combat("Next Turn");
  await scoreOf(alice).toBe("0 of 15");
  await gm.combat("Next Turn");
  await scoreOf(alice).toBe("3 of 15");
  await gm2.combat("Next Round");
  await type((await gm.tab("combat")).getByLabel("Round", { exact: true }), "40");
  await shows(boardOf(alice).getByRole("status")).toBe("Total victory");
  await roundCards(alice).toBe([1, 2, 3, 4, 5].map((round) => `Round ${round}: 3 points`).join(" "));
  await type((await gm2.tab("combat")).getByLabel("Round", { exact: true }), "2");
  await scoreOf(alice).toBe("3 of 15");
  await roundCards(alice).toBe("Round 1: 3 points");
  expect(await cardsOf(alice, "closing").count()).toBe(0);
  await shows((await alice.tab("combat")).locator(".dig-in-tracker")).toBe("Fortify: 3 of 15, +3 as the round ends");
});

test("after a rewind only the GM records, and chooses whether later events are kept", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await begin(gm);
  await put(gm, { "Raider 1": { i: 8, j: 14 }, "Raider 2": { i: 3, j: 8 }, Sergeant: { i: 7, j: 4 } });
  await gm.combat("Next Round");
  await hudAction(gm, "Raider 1", "Interact with Barn");
  await gm.combat("Next Round");
  await scoreOf(alice).toBe("5 of 12");
  await gm.combat("Previous Round");
  await gm.combat("Previous Round");
  await shows(boardOf(alice)).toContain("0 of 12 The combat has gone back");
  expect([await markOn(alice, "Barn"), await cardsOf(alice, "interact").count()]).toEqual(["Held", 1]);

  await press(boardOf(gm), "Give Gate to the enemy");
  await answer(gm, "Cancel");
  expect(await markOn(alice, "Gate")).toBe("Held");
  await press(boardOf(gm), "Give Gate to the enemy");
  await answer(gm, "Keep the later events");
  await hudAction(alice, "Sergeant", "Interact with Gate");
  await lastWarning(alice).toContain("Only the GM can record anything");
  await gm.combat("Next Round");
  await shows(boardOf(alice)).toContain("Gate Lost Well Held Barn Lost");

  await gm.combat("Previous Round");
  await hudAction(gm, "Raider 2", "Interact with Well");
  expect(await answer(gm, "Drop the later events")).toContain("they are gone for good");
  await gm.combat("Next Round");
  await shows(boardOf(alice)).toContain("Gate Lost Well Lost Barn Held");
  expect(await undo(gm, "Raider 2 took Well")).toContain(
    "Play would go on. Score: 2 of 12. The later event that you dropped for it does not come back.",
  );
  await shows(boardOf(alice)).toContain("Gate Lost Well Held Barn Held");
});

test("rounds that pass with no GM connected are scored, and get their cards when one returns", async () => {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  await begin(gm, { fighters: ["Sergeant"] });
  await put(gm, { Sergeant: { i: 7, j: 4 } });
  await gm.leave();
  await alice.combat("End Turn");
  await alice.combat("End Turn");
  await scoreOf(alice).toBe("6 of 12");
  await hudAction(alice, "Sergeant", "Interact with");
  await lastWarning(alice).toBe("This needs a GM to be connected. Nothing was spent.");
  await table.join("gm", { noCanvas: true });
  await alice.tab("chat");
  await roundCards(alice).toBe("Round 1: 3 points Round 2: 3 points");
});

test("ending the combat asks the GM: keep the sitrep for another, score the round, or retreat", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await begin(gm);
  await gm.combat("Next Round");
  await gm.combat("End Combat");
  expect(await answer(gm, "Pause the sitrep until another combat")).toBe(
    "The sitrep on Farm is in round 2, which has not been scored. If you score it: Play would go on. Score: 6 of 12. If the PCs retreated now: Defeat.",
  );
  await shows(boardOf(alice)).toContain("3 of 12 The sitrep is paused");

  // The next combat is offered, and a round that ends while the question waits is not lost.
  await makeCombat(gm, ["Sergeant"]);
  await gm.combat("Begin Combat");
  await gm.combat("Next Round");
  await scoreOf(alice).toBe("3 of 12");
  await answer(gm, "Resume the sitrep");
  await scoreOf(alice).toBe("6 of 12");
  await shows(boardOf(alice)).toContain("Round 2 of the combat is round 3 of the sitrep.");
  await gm.combat("End Combat");
  await answer(gm, "Score this round");
  await scoreOf(alice).toBe("9 of 12");

  // With no combat to rewind, a round that was scored can still be taken back.
  await press(boardOf(gm), "Score this round");
  await shows(boardOf(alice).getByRole("status")).toBe("Total victory");
  await press(await toolsOf(gm), "Go back a round");
  await scoreOf(alice).toBe("9 of 12");

  const late = await makeCombat(gm, ["Sergeant"], { round: 7 });
  await answer(gm, "Leave it paused");
  await changeCombat(gm, late, { round: 8 });
  await press(boardOf(gm), "Follow this combat: Combat 1, in round 8");
  await expect.poll(() => read(alice, "sitrepOf")).toMatchObject({ combat: late, round: 4, score: 9 });
  await gm.combat("End Combat");
  await answer(gm, "Call the retreat");
  await shows(cardsOf(alice, "closing")).toMatch(/^Partial victory 9 of 12/);

  await alice.reload();
  expect(await boardOf(alice).count()).toBe(0);
  await press(cardsOf(alice, "opening"), "Show the scoreboard");
  await scoreOf(alice).toBe("9 of 12");
});

test("a question about an ended combat cannot score another round, and a combat that never began raises none", async () => {
  const [, gm] = await tableFor({}, "gm");
  await begin(gm);
  await gm.combat("End Combat");
  await send(gm, "pauseSitrep", { round: 3 });
  expect(await gm.notifications("info")).toEqual([expect.stringContaining("no longer applies")]);
  await scoreOf(gm).toBe("6 of 12");
  await makeCombat(gm, ["Sergeant"]);
  await press(boardOf(gm), "Follow this combat");
  await gm.table.settle();
  await gm.combat("End Combat");
  await shows(boardOf(gm)).toContain("6 of 12 The sitrep is paused");
  expect(await windowOf(gm, "ask").count()).toBe(0);
});
