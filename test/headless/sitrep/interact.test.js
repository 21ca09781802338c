import { expect, test } from "vitest";
import { read, send } from "../../steps/api.js";
import { put } from "../../steps/documents.js";
import {
  answer,
  cardsOf,
  hudAction,
  lastWarning,
  markOn,
  press,
  shows,
  textOf,
  windowOf,
} from "../../steps/interface.js";
import { begin, formOf, rollFor, scoreOf, toolsOf } from "../../steps/sitrep.js";
import { tableFor } from "../table-for.js";

const control = (client, name) => expect.poll(() => markOn(client, name));

test("a refusal says why, and the GM can overrule reach and the limit of one a turn", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const { objectives } = await begin(gm);
  const lose = () =>
    send(gm, "recordEvent", { event: { type: "set-control", objective: objectives.Gate, held: false } });
  const refused = async (reason) => {
    await hudAction(alice, "Sergeant", "Interact with Gate");
    await lastWarning(alice).toBe(reason);
  };
  await put(gm, { Sergeant: { i: 7, j: 4 } });
  await refused("Already held: the PCs have that objective.");
  await lose();
  await put(gm, { Sergeant: { elevation: 4 } });
  await refused(
    "Too far: the token must be adjacent to the objective. The GM can allow it by pressing Interact for this token.",
  );
  await put(gm, { Sergeant: { elevation: 2 } });
  await hudAction(alice, "Sergeant", "Interact with Gate");
  await control(alice, "Gate").toBe("Held");
  await lose();
  await refused("Already used: Interact is once a turn. The GM can allow it by pressing Interact for this token.");
  await hudAction(gm, "Sergeant", "Interact with Gate");
  expect(await answer(gm, "Interact anyway")).toBe("Already used: Interact is once a turn.");
  await control(alice, "Gate").toBe("Held");

  await lose();
  await gm.combat("Next Turn");
  await refused("Already used: Interact is once a turn. The GM can allow it by pressing Interact for this token.");
  await hudAction(gm, "Sergeant", "Interact with Gate");
  await lastWarning(gm).toContain("Sergeant has already Interacted this round. It is not their turn");
  await control(alice, "Gate").toBe("Held");

  // An allied NPC acts for the PCs, here from too far away.
  await lose();
  await hudAction(gm, "Guardsman 4", "Interact with Gate");
  await answer(gm, "Cancel");
  expect(await markOn(alice, "Gate")).toBe("Lost");
  await hudAction(gm, "Guardsman 4", "Interact with Gate");
  expect(await answer(gm, "Interact anyway")).toContain("Too far");
  await shows(cardsOf(alice, "interact").last()).toBe("Guardsman 4 retook Gate.");
  await put(gm, { "Guardsman 5": { disposition: 0 } });
  await hudAction(gm, "Guardsman 5", "Interact with Gate");
  await lastWarning(gm).toBe("Guardsman 5 is on neither side. Make the token friendly or hostile.");
  await scoreOf(alice).toBe("0 of 12");
});

test("in Lancer, rounds score with nobody active, two activations are two turns, and the GM rolls both sides at once", async () => {
  const [, gm, alice] = await tableFor({ system: "lancer", grid: "hex-columns" }, "gm", "alice");
  await begin(gm, { mode: "holdout", fighters: ["Assault 1"] });
  await gm.evaluate(
    async () => void (await game.combat.turns[0].update({ system: { activations: { max: 2, value: 2 } } })),
  );
  await put(gm, { "Assault 1": { i: 6, j: 11 } });
  const interact = () => hudAction(gm, "Assault 1", "Interact with Reactor");
  await gm.combat("Activate");
  await interact();
  await interact();
  expect(await answer(gm, "Cancel")).toContain("Already used");
  await gm.combat("Activate");
  await interact();
  await control(alice, "Reactor").toBe("Scores 2 a round (at most 4)");
  await gm.combat("Next Turn");
  await interact();
  await lastWarning(gm).toContain("Assault 1 has already Interacted this round.");
  await gm.combat("Next Round");
  await scoreOf(alice).toBe("1 of 12");

  await put(gm, { Anvil: { i: 6, j: 12 } });
  await interact();
  await formOf(alice, "Anvil").waitFor();
  await gm.rolls(12, 12);
  await press(windowOf(gm, "rolls"), "Roll both sides");
  await shows(cardsOf(alice, "interact").last()).toMatch(
    /^Assault 1 lost the contest at Reactor\. Assault 1 Hull Rolled a total of 13\. Anvil Hull Rolled a total of 14\.$/i,
  );
  expect(await windowOf(alice, "rolls").count()).toBe(0);
  await gm.combat("Next Round");
  await scoreOf(alice).toBe("2 of 12");
});

test("the GM chooses who opposes and who rolls, and hidden, defeated and neutral tokens stay out unless ticked", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const { objectives } = await begin(gm);
  await send(gm, "recordEvent", { event: { type: "set-control", objective: objectives.Gate, held: false } });
  await put(gm, {
    Sergeant: { i: 7, j: 4 },
    Gunner: { i: 6, j: 4 },
    "Guardsman 1": { i: 8, j: 5, disposition: 0 },
    "Raider 1": { i: 6, j: 5 },
    "Raider 2": { i: 6, j: 6 },
    "Raider 3": { i: 7, j: 6, hidden: true },
    "Raider 4": { i: 8, j: 6 },
  });
  await hudAction(gm, "Raider 4", "Toggle Defeated");
  await gm.select();
  await hudAction(alice, "Sergeant", "Interact with Gate");
  const rolls = windowOf(gm, "rolls");
  const tick = (name) => rolls.getByRole("checkbox", { name });
  await shows(rolls.locator("label:has(input[type=checkbox])")).toBe(
    "Guardsman 1 Raider 1 Raider 2 Raider 3 (hidden) Raider 4 (defeated)",
  );
  expect(await textOf(rolls.locator("label:has(input:checked)"))).toBe("Raider 1 Raider 2");
  await shows(cardsOf(alice, "interact")).toContain("Raider 1 or Raider 2 Has yet to roll.");
  await rolls.getByLabel("Which opponent rolls").selectOption("Raider 2");
  await formOf(gm, "Raider 2").waitFor();
  expect(await formOf(gm, "Raider 1").count()).toBe(0);
  expect(await textOf(formOf(gm, "Sergeant"))).toContain("Alice is asked to roll this.");

  // Taking the last tick off does not decide it.
  await tick("Raider 1").uncheck();
  await tick("Raider 2").uncheck();
  await rolls.getByRole("button", { name: "Nobody opposes it" }).waitFor();
  expect(await markOn(alice, "Gate")).toBe("Lost");
  await tick("Raider 3").check();
  await rollFor(gm, "Raider 3", 5, 40);
  await rollFor(alice, "Sergeant", 35, 40);
  await shows(cardsOf(alice, "interact")).toMatch(/^Sergeant lost the contest at Gate\. Sergeant .* Someone /);
  expect(await alice.page.locator("#chat").innerHTML()).not.toContain("Raider 3");

  await gm.combat("Next Round");
  await put(gm, { "Raider 2": { i: 1, j: 1 } });
  await hudAction(alice, "Sergeant", "Interact with Gate");
  await tick("Raider 1").uncheck();
  await press(rolls, "Nobody opposes it");
  await control(alice, "Gate").toBe("Held");

  await press(await toolsOf(gm), "Contest it after all");
  await answer(gm, "Raider 3");
  await control(alice, "Gate").toBe("Lost");
  await rollFor(alice, "Sergeant", 5);
  await rollFor(gm, "Raider 3", 99);
  await control(alice, "Gate").toBe("Held");
  await shows(windowOf(gm, "running").locator(".dig-in-event", { hasText: "Round 2" })).toBe(
    "Round 2: Sergeant retook Gate.",
  );
});

test("a contest survives a reload, and one that is called off, broken off or left behind changes nothing", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  const { objectives } = await begin(gm);
  const lose = (objective) => send(gm, "recordEvent", { event: { type: "set-control", objective, held: false } });
  await lose(objectives.Gate);
  await put(gm, { Sergeant: { i: 7, j: 4 }, "Raider 1": { i: 7, j: 6 } });
  const interact = () => hudAction(alice, "Sergeant", "Interact with Gate");
  const rolls = windowOf(alice, "rolls");
  await interact();
  await press(rolls, "Call it off");
  await shows(cardsOf(alice, "interact")).toContain("The contest was not finished");

  // A die that has been seen cannot be thrown away.
  await interact();
  await formOf(alice, "Sergeant").getByLabel("Test").selectOption("Another skill");
  await rollFor(alice, "Sergeant", 99, 50);
  await interact();
  await lastWarning(alice).toContain("This token's contest is not finished, and its dice stand.");
  await gm.reload();
  await press(windowOf(gm, "rolls"), "Call it off");
  await shows(cardsOf(alice, "interact")).toContain(
    "a failure. Raider 1 Did not roll. The contest was not finished, and changed nothing.",
  );

  await interact();
  await alice.reload();
  await shows(formOf(alice, "Sergeant").locator(".dig-in-sum")).toBe("Another skill 50 Target 50");
  await rollFor(alice, "Sergeant", 1);
  await put(gm, { Sergeant: { i: 7, j: 3 } });
  await rollFor(gm, "Raider 1", 99, 40);
  await lastWarning(gm).toContain("The contest is off. Too far");
  expect(await markOn(alice, "Gate")).toBe("Lost");

  // A slip of Next Round can be taken back, until play goes on in the next one.
  await put(gm, { Sergeant: { i: 7, j: 4 } });
  await interact();
  await lastWarning(alice).toContain("Already used");
  await gm.combat("Next Round");
  await interact();
  await gm.combat("Next Round");
  expect((await alice.notifications("info")).at(-1)).toBe(
    "A contest ended before everyone had rolled: Sergeant Interacts with Gate.",
  );
  await expect.poll(() => rolls.count()).toBe(0);
  await gm.combat("Previous Round");
  expect(await read(alice, "requestsOf")).toHaveLength(1);
  await gm.combat("Next Round");
  await lose(objectives.Well);
  await gm.combat("Previous Round");
  expect(await read(alice, "requestsOf")).toEqual([]);

  // The GM need not be looking at the scene.
  await gm.combat("Next Round");
  await gm.viewScene("Camp");
  await interact();
  await rollFor(gm, "Raider 1", 99);
  await rollFor(alice, "Sergeant", 50);
  await control(alice, "Gate").toBe("Held");
});

test("two players may oppose a hidden raider; the first to roll counts, and neither learns its name", async () => {
  const [, gm, alice, bob] = await tableFor({ grid: "hex-rows" }, "gm", "alice", "bob");
  await begin(gm);
  await put(gm, { Sergeant: { i: 7, j: 4 }, Gunner: { i: 6, j: 5 }, "Raider 1": { i: 7, j: 6, hidden: true } });
  await hudAction(gm, "Raider 1", "Interact with Gate");
  await shows(windowOf(alice, "rolls").locator("section h2")).toBe("Someone Interacts with Gate");
  await shows(cardsOf(bob, "interact")).toContain("Someone Has yet to roll. Sergeant or Gunner Has yet to roll.");
  await bob.closeWindow(windowOf(bob, "rolls"));
  await press(cardsOf(bob, "interact"), "Roll");
  await rollFor(bob, "Gunner", 95, 40);
  await expect.poll(() => windowOf(alice, "rolls").count()).toBe(0);

  // On d100 the one who Interacts must succeed, even against a failure.
  await rollFor(gm, "Raider 1", 41, 40);
  await shows(cardsOf(alice, "interact")).toBe(
    "Someone lost the contest at Gate. Someone Athletics Rolled 41 against 40: a failure. Gunner Athletics Rolled 95 against 40: a failure.",
  );
  expect(await markOn(bob, "Gate")).toBe("Held");
});
