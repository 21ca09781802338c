// `npm run test:foundry`, aimed at a practice table that each test starts.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../steps/folders.js";
import { tableFor } from "../browser/table-for.js";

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

test("it plays the self-check and the main job, leaves the world as it was, and reports no secret", async () => {
  const [table] = await tableFor({ system: "dark-heresy", generation: 14, edit });
  const before = structuredClone(table.world);
  const { code, said, report } = await command(`${table.url}/game`, "Yes\r\n");
  expect(said.match(/^Failed.*(\n .*)*/gm) ?? []).toEqual([]);
  expect(code).toBe(0);
  expect(report).toMatch(/Passed A round is scored[^]*Passed \[systemAttack\]/);
  expect(report).not.toMatch(/'s secret|her secret|127\.0\.0\.1/);
  // Dig In stores this setting when a GM first joins a world, whether or not the command is run.
  expect(table.world).toEqual({ ...before, settings: { ...before.settings, "dig-in.carriedOver": true } });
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
