import { expect, test } from "vitest";
import { read, send } from "../../steps/api.js";
import { put } from "../../steps/documents.js";
import {
  answer,
  cardsOf,
  hudAction,
  hudLabels,
  lastWarning,
  markOn,
  press,
  shows,
  type,
  windowOf,
} from "../../steps/interface.js";
import { boardOf, fight, placeObjective, retreat, scoreOf, toolsOf } from "../../steps/sitrep.js";
import { tableFor } from "../table-for.js";

const at = (j, i) => ({ i, j });

async function contest(gm, ...totals) {
  const [{ id: request, tokens }] = await read(gm, "requestsOf");
  for (const [nth, token] of tokens.entries())
    await send(gm, "answerRequest", { request, token, check: { dice: "lancer", total: totals[nth], bonus: 0 } });
}

test("Seize 2 and 3: the PC takes a tie, a marker gives a point a round, and a second Interact in the turn is refused", async () => {
  const [, gm, alice, bob] = await tableFor({}, "gm", "alice", "bob");
  await placeObjective(gm, "Gate", at(5, 5));
  await placeObjective(gm, "Well", at(4, 4));
  await fight(gm, { mode: "seize" });
  await send(gm, "recordEvent", { event: { type: "adjust", points: 4 } });
  await put(gm, { Sergeant: at(4, 5), Gunner: at(5, 6), "Raider 1": at(6, 5) });
  expect(await hudLabels(gm, "Raider 1")).toEqual([]);
  await hudAction(alice, "Sergeant", "Interact with Gate");
  await contest(gm, 12, 12);
  await shows(boardOf(alice)).toMatch(
    /5 of 8 .* Gate Scored this round Well Not yet scored If the PCs retreated now: Partial victory/,
  );
  await hudAction(alice, "Sergeant", "Interact with Well");
  await lastWarning(alice).toContain("Already used");
  await hudAction(bob, "Gunner", "Interact with Gate");
  await lastWarning(bob).toBe("That objective has been scored this round.");

  await gm.combat("Next Round");
  await hudAction(alice, "Sergeant", "Interact with Well");
  expect(await markOn(alice, "Gate")).toBe("Not yet scored");
  await retreat(gm);
  await shows(cardsOf(alice, "closing")).toMatch(
    /^Partial victory 6 of 8 The PCs retreated\. Points by round 5 1 1 2 .*Sergeant scored Well/,
  );
});

test("Seize (Gauntlet) 2 and 3: only an enemy next to the PC contests", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeObjective(gm, "Core", at(11, 8), { size: 3 });
  await fight(gm, { mode: "seize-gauntlet" });
  await put(gm, { Sergeant: at(9, 8), "Raider 1": at(13, 8) });
  await hudAction(alice, "Sergeant", "Interact with Core");
  await gm.combat("Next Round");
  await put(gm, { "Raider 1": at(8, 8) });
  await hudAction(alice, "Sergeant", "Interact with Core");
  await contest(gm, 9, 13);
  await shows(cardsOf(alice, "interact")).toMatch(/Sergeant scored Core.*Sergeant lost the contest at Core/);
  await scoreOf(alice).toBe("1 of 8");
});

test("in Seize (Control) the enemy scores too, and can get there first", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await placeObjective(gm, "Gate", at(16, 3));
  await fight(gm, { mode: "seize-control", duration: "short" });
  await press(await toolsOf(gm), "Adjust the enemy's score");
  await type(windowOf(gm, "ask").getByRole("textbox"), "+3");
  await answer(gm, "OK");
  await scoreOf(alice).toBe("0 of 4, enemy 3");
  await hudAction(gm, "Raider 1", "Interact with Gate");
  await shows(cardsOf(alice, "closing")).toMatch(/^Defeat 0 of 4, enemy 4 The enemy reached the winning score first/);
});
