import { expect, test } from "vitest";
import { send, spotAt } from "../../steps/api.js";
import { put } from "../../steps/documents.js";
import { cardsOf, expectNoWarnings, fromSheet, roll, sumIn, textOf } from "../../steps/interface.js";
import { finishFirst, placeSite, testsOf } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { PROMISED } from "../../unit/api/promised.js";
import { tableFor } from "../table-for.js";

const [SERGEANT, RAIDER] = ["Sergeant", "Raider 1"].map(idFor);
const HOLE = { i: 5, j: 5 };
const against50 = (die) => ({ dice: "d100", roll: die, target: 50, bonus: 0 });

/** Runs a script in the client's next loads as another module's would be, before the game starts. */
async function addModule(client, script, argument) {
  const install = (run, given) =>
    Object.defineProperty(globalThis, "Hooks", {
      configurable: true,
      set(value) {
        Object.defineProperty(globalThis, "Hooks", { value, writable: true });
        run(given);
      },
    });
  await client.page.addInitScript(`(${install})(${script}, ${JSON.stringify(argument)})`);
  await client.reload();
}

test("each hook fires once on every client, and only dig-in.ready on a reload", async () => {
  const [, gm, gm2, alice] = await tableFor({}, "gm", "gm2", "alice");
  const listen = (names) => {
    globalThis.heard = [];
    const note = (name, first, detail) => (detail ? [name, first.name, detail] : [name, typeof first.send]);
    for (const name of names) Hooks.on(name, (...args) => globalThis.heard.push(note(name, ...args)));
  };
  const clients = [gm, gm2, alice];
  for (const client of clients) await addModule(client, listen, PROMISED.hooks);
  const expectHeard = async (...calls) => {
    for (const client of clients) expect(await client.evaluate(() => globalThis.heard.splice(0))).toEqual(calls);
  };
  await expectHeard(["dig-in.ready", "function"]);

  const plan = { blueprint: "foxhole" };
  const id = await placeSite(gm, "Hole", plan, HOLE);
  await send(alice, "contribute", { work: id, token: SERGEANT, skill: "athletics", check: against50(5) });
  await expectHeard();
  await send(alice, "finishWork", { work: id });
  await expectHeard(["dig-in.workFinished", "Farm", { id, name: "Hole", plan, upgrade: false }]);

  const objective = await send(gm, "placeObjective", { name: "Relay", spot: await spotAt(gm, { i: 3, j: 16 }) });
  await send(gm, "placeObjective", { name: "Crate", spot: await spotAt(gm, { i: 8, j: 8 }) });
  await send(gm, "briefSitrep", { changes: { duration: "medium" } });
  await send(gm, "startSitrep", { pcs: 2 });
  await gm.addToCombat("Sergeant");
  await gm.combat("Begin Combat");
  await expectHeard();
  await gm2.combat("Next Round");
  await send(gm, "interact", { token: RAIDER, objective });
  await expectHeard(
    ["dig-in.roundScored", "Farm", { round: 1, points: 2, score: 2 }],
    ["dig-in.controlChanged", "Farm", { objective, held: false, rate: 1 }],
  );

  for (const client of clients) await client.reload();
  await expectHeard(["dig-in.ready", "function"]);
  await gm.evaluate(async () => void (await game.combat.update({ round: 9 })));
  await gm.table.settle();
  await expectHeard(
    ["dig-in.roundScored", "Farm", { round: 2, points: 1, score: 3 }],
    ["dig-in.roundScored", "Farm", { round: 3, points: 1, score: 4 }],
    ["dig-in.sitrepEnded", "Farm", { outcome: "total-victory", score: 4 }],
  );
  for (const client of [alice, gm]) await client.reload();
  for (const client of [alice, gm]) expect(await client.evaluate(() => globalThis.heard)).toHaveLength(1);
  expect(await gm2.evaluate(() => globalThis.heard)).toEqual([]);
});

test.each(["setup", "dig-in.ready"])("another module can register a game system in the hook %s", async (hook) => {
  const [, gm] = await tableFor({}, "gm");
  const register = (when) =>
    Hooks.once(when, () =>
      game.modules.get("dig-in").api.registerSystem({
        id: "generic",
        counting: "dark-heresy",
        skillTotal: (actor) => 32 + actor.system.health,
        install: (host) => Object.assign(globalThis, { host }),
      }),
    );
  await addModule(gm, register, hook);
  await placeSite(gm, "Hole", { blueprint: "foxhole" }, HOLE);
  const window = await fromSheet(gm, "Sergeant");
  await expect.poll(() => sumIn(window)).toBe("Athletics 42 Target 42");
  await gm.rolls(39);
  await roll(window);
  await expect.poll(() => testsOf(gm)).toMatchObject([{ dos: 2 }]);
  await finishFirst(gm);
  await put(gm, { Sergeant: HOLE });
  const answers = await gm.evaluate(async () => {
    const [{ host }, token] = [globalThis, canvas.scene.tokens.getName("Sergeant")];
    return [host.shelterOf(token), await host.absorb(token, { damage: 10, penetration: 2, location: "legs" })];
  });
  expect(answers).toMatchObject([
    { cover: 8, concealment: 0, source: "Hole, standing" },
    { stopped: 6, damage: 4, penetration: 0 },
  ]);
  await expect.poll(() => textOf(cardsOf(gm, "note"))).toContain("The cover stopped 6 damage.");
  await expectNoWarnings(gm);
});
