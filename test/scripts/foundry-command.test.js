// `npm run test:foundry`, aimed at a practice table that each test starts.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { tableFor } from "../browser/table-for.js";
import { PARTS, playParts } from "../foundry/play.js";
import { Report } from "../foundry/report.js";
import { folderWith } from "../steps/folders.js";
import { MODULE_VERSION } from "../steps/self-check.js";

const USERS = { DIG_IN_GM_PASSWORD: "gm's secret", DIG_IN_PLAYER: "Alice", DIG_IN_PLAYER_PASSWORD: "her secret" };

const edit = (world) => (world.passwords = { Gamemaster: "gm's secret", Alice: "her secret" });

function command(address, answer, users = USERS) {
  const cwd = folderWith({});
  const file = join(cwd, "reports/foundry.txt");
  return new Promise((done) => {
    const options = { cwd, env: { ...process.env, ...users } };
    const child = execFile("node", [resolve("test/foundry/start.js"), address], options, (error, out, err) =>
      done({ code: error?.code ?? 0, said: out + err, report: existsSync(file) ? readFileSync(file, "utf8") : null }),
    );
    child.stdin.end(answer);
  });
}

test("it runs the self-check and plays every part, leaves the world as it was, and reports no secret", async () => {
  const [table] = await tableFor({ system: "dark-heresy", generation: 14, edit });
  const before = structuredClone(table.world);
  // An earlier run has switched a feature off, so the self-check's window waits for a press.
  table.world.settings["dig-in.adapterFailedIn"] = `4.4.0.1 ${MODULE_VERSION}: roll`;
  const { code, said, report } = await command(`${table.url}/game`, "Yes\r\n");
  expect(said.match(/^(Failed|Skipped).*(\n .*)*/gm) ?? []).toEqual([]);
  expect(code).toBe(0);
  expect(report).toMatch(/Passed \[damage\] Apply[^]*Passed \[waves\] Taking[^]*Passed \[systemAttack\]/);
  expect(report).not.toMatch(/'s secret|her secret|127\.0\.0\.1/);
  // Dig In stores `carriedOver` when a GM first joins a world, whether or not the command is run.
  const settings = { ...before.settings, "dig-in.carriedOver": true, "dig-in.adapterFailedIn": "" };
  expect(table.world).toEqual({ ...before, settings });
});

/** Plays some of the parts between two clients of a table, and returns the lines that did not pass. */
async function listLinesNotPassed(table, [gm, player], parts) {
  const report = new Report({ address: table.url, gm: {}, player: {} }, () => {});
  const chosen = Object.fromEntries(parts.map((part) => [part, PARTS[part]]));
  await playParts(chosen, { gm: gm.page, player: player.page }, report, new AbortController().signal);
  return report.lines.filter((line) => !line.startsWith("Passed"));
}

test.each(["dnd5e", "pf2e", "lancer", "wh40k-rpg"])("damage is put on a sheet and given back in %s", async (system) => {
  const [table, ...clients] = await tableFor({ system }, "gm", "alice");
  expect(await listLinesNotPassed(table, clients, ["damage"])).toEqual([]);
});

test("in a system without an adapter, only the step that needs a sheet is skipped", async () => {
  const [table, ...clients] = await tableFor({ system: "generic" }, "gm", "alice");
  expect(await listLinesNotPassed(table, clients, ["damage"])).toEqual([
    expect.stringMatching(/^Skipped \[damage\] Apply .*\n {4}Dig In has no adapter/),
  ]);
});

test("faults of walls, damage and waves each fail a line, and none hides the others", async () => {
  const [table, gm, alice] = await tableFor({ system: "dnd5e" }, "gm", "alice");
  await alice.evaluate(() => {
    const { move } = TokenDocument.prototype;
    TokenDocument.prototype.move = function (waypoints, options) {
      return move.call(this, waypoints, { ...options, constrainOptions: { ignoreWalls: true } });
    };
  });
  await gm.evaluate(() => {
    Hooks.on("preUpdateActor", (actor, changes) => {
      if (actor.system.attributes.hp.value === 40) delete changes.system;
    });
    Hooks.on("preCreateToken", (token) => void (token.actorLink || token.updateSource({ hidden: true })));
  });
  for (const { page } of [gm, alice]) page.setDefaultTimeout(4000);
  const lines = await listLinesNotPassed(table, [gm, alice], ["walls", "damage", "waves"]);
  expect(lines.filter((line) => line.startsWith("Failed")).map((line) => line.split("\n    ")[1])).toEqual([
    `The soldier's side, for the GM: expected "north", found "south".`,
    "system.attributes.hp.value, for the GM: expected 60, found 40.",
    'Enemies, for the player: expected {"tokens":2,"visible":2,"combatants":2}, found {"tokens":2,"visible":0,"combatants":2}.',
  ]);
});

test.each([
  ["", USERS, /makes scratch scenes[^]*Nothing was done/],
  [
    "y\n",
    { ...USERS, DIG_IN_GM_PASSWORD: "wrong" },
    /“Gamemaster” was not let in. Check DIG_IN_GM and DIG_IN_GM_PASSWORD/,
  ],
  ["y\n", { ...USERS, DIG_IN_GM: "Zoe" }, /“Zoe” is not a user of this world/],
])("it stops, says why and makes nothing: %#", async (answer, users, message) => {
  const [table] = await tableFor({ edit });
  const { code, said, report } = await command(table.url, answer, users);
  expect(said).toMatch(message);
  expect([code, report, table.writes]).toEqual([1, null, 0]);
});
