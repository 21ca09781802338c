import { expect, test } from "vitest";
import { put } from "../../steps/documents.js";
import { cardsOf, hudAction, lastWarning, markOn, shows } from "../../steps/interface.js";
import { begin, boardOf, retreat, rollFor, scoreOf, undo } from "../../steps/sitrep.js";
import { tableFor } from "../table-for.js";

const GRIDS = [
  { grid: "square", generation: 13 },
  { grid: "hex-rows", generation: 14 },
  { grid: "hex-columns", generation: 13 },
  { grid: "gridless", generation: 14 },
];

test.each(GRIDS)("Fortify ends in defeat, partial victory and total victory ($grid)", async (options) => {
  const [, gm, alice] = await tableFor(options, "gm", "alice");
  await begin(gm, { duration: "medium" });
  // Both are next to the Gate, and not to each other.
  await put(gm, { "Raider 1": { i: 7, j: 6 }, Sergeant: { i: 7, j: 4 } });
  await hudAction(gm, "Raider 1", "Interact with Gate");
  await rollFor(gm, "Raider 1", 15, 40);
  await rollFor(alice, "Sergeant", 35, 40);
  await shows(cardsOf(alice, "interact")).toBe(
    "Raider 1 took Gate. Raider 1 Athletics Rolled 15 against 40: 3 DoS. Sergeant Athletics Rolled 35 against 40: 1 DoS.",
  );
  expect(await markOn(alice, "Gate")).toBe("Lost");
  await gm.combat("Next Round");
  await scoreOf(alice).toBe("2 of 8");

  expect(await retreat(gm)).toBe("If the PCs retreated now: Defeat.");
  await shows(cardsOf(alice, "closing")).toMatch(/^Defeat 2 of 8 The PCs retreated\. The farm\./);
  expect(await undo(gm, "The PCs retreated")).toContain("Play would go on. Score: 2 of 8.");
  await expect.poll(() => cardsOf(alice, "closing").count()).toBe(0);

  // A tie goes to the one who Interacts.
  await hudAction(alice, "Sergeant", "Interact with Gate");
  await rollFor(alice, "Sergeant", 30);
  await rollFor(gm, "Raider 1", 25);
  await gm.combat("Next Round");
  await scoreOf(alice).toBe("5 of 8");
  await retreat(gm);
  await shows(boardOf(alice).getByRole("status")).toBe("Partial victory");
  await undo(gm, "The PCs retreated");

  await gm.combat("Next Round");
  await shows(cardsOf(alice, "closing")).toBe(
    "Total victory 8 of 8 The PCs reached the score that they needed. The farm. Points by round 2 1 3 2 3 3 Round 1: Raider 1 took Gate. Round 2: Sergeant retook Gate.",
  );
  await gm.combat("Next Round");
  await scoreOf(alice).toBe("8 of 8");
  expect(await cardsOf(alice, "round").count()).toBe(3);
});

test.each(GRIDS)("Holdout ends in defeat, partial victory and total victory ($grid)", async (options) => {
  const [, gm, alice] = await tableFor(options, "gm", "alice");
  await begin(gm, { mode: "holdout", pcs: 2 });
  const rate = (text) => expect.poll(() => markOn(alice, "Reactor")).toBe(text);
  // The Sergeant is next to the Reactor, but not to the raiders.
  await put(gm, { "Raider 1": { i: 6, j: 11 }, "Raider 2": { i: 6, j: 12 }, Sergeant: { i: 6, j: 7 } });
  await hudAction(alice, "Sergeant", "Interact with Reactor");
  await lastWarning(alice).toBe("The rate is at its limit.");
  await hudAction(gm, "Raider 1", "Interact with Reactor");
  await rate("Scores 1 a round (at most 2)");

  // Now he is next to one of them, but not to the Reactor.
  await put(gm, { "Raider 1": { i: 6, j: 15 }, "Raider 2": { i: 6, j: 11 }, Sergeant: { i: 6, j: 12 } });
  await hudAction(gm, "Raider 2", "Interact with Reactor");
  await rollFor(alice, "Sergeant", 90, 40);
  await rollFor(gm, "Raider 2", 40, 40);
  await rate("Scores 0 a round (at most 2)");
  await gm.combat("Next Round");
  await shows(boardOf(alice)).toContain(
    "The last round scored nothing. If this one does too, the Holdout ends: Defeat.",
  );
  await gm.combat("Next Round");
  await shows(cardsOf(alice, "closing")).toMatch(/^Defeat 0 of 6 Two rounds in a row scored nothing\./);

  // Round 2 is played again, and he raises the rate.
  await gm.combat("Previous Round");
  await put(gm, { Sergeant: { i: 6, j: 7 } });
  await hudAction(alice, "Sergeant", "Interact with Reactor");
  await rate("Scores 1 a round (at most 2)");
  await gm.combat("Next Round");
  await gm.combat("Next Round");
  await hudAction(gm, "Raider 2", "Interact with Reactor");
  await gm.combat("Next Round");
  await gm.combat("Next Round");
  await shows(cardsOf(alice, "closing")).toMatch(/^Partial victory 2 of 6 Two rounds in a row scored nothing\./);

  expect(await undo(gm, "Round 4: Raider 2 lowered")).toContain("Play would go on. Score: 4 of 6.");
  await hudAction(alice, "Sergeant", "Interact with Reactor");
  await gm.combat("Next Round");
  await shows(cardsOf(alice, "closing")).toMatch(
    /^Total victory 6 of 6 The PCs reached the score that they needed\. The farm\. Points by round 0 1 1 2 1 3 1 4 1 5 2 6 /,
  );
});
