// Measures the code that a client fetches.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { codePath } from "../test/browser/watch.js";
import { SMALL } from "./scene.js";
import { crowdedAt, USERS, using } from "./turns.js";

const LOGINS = { gm: "gm", player: "alice" };

const listCode = (dist) => readdirSync(dist, { recursive: true }).filter((path) => /\.(js|css)$/.test(path));

/** Each file is compressed alone, as a server does. */
const gzippedKilobytes = (paths, dist) =>
  paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(dist, path))).length, 0) / 1000;

/** Lists the scripts and styles that a user fetches from joining until the table is still. */
async function listFetchedCode(table, login) {
  const paths = new Set();
  const note = (request) => paths.add(codePath(request.url()));
  const client = await table.join(login, { before: (page) => void page.on("request", note) });
  await client.leave();
  return [...paths].filter(Boolean);
}

export const sizes = (report, builds) =>
  using(crowdedAt(builds, SMALL), async (tables) => {
    report.heading("JS and CSS, gzipped");
    for (const [user, name] of Object.entries(USERS)) {
      const fetched = [];
      for (const [at, table] of tables.entries())
        fetched.push(gzippedKilobytes(await listFetchedCode(table, LOGINS[user]), builds[at].dist));
      report.line(`Joining a running sitrep, ${name}`, fetched, "kB");
    }
    const all = builds.map(({ dist }) => gzippedKilobytes(listCode(dist), dist));
    report.line("All of it", all, "kB");
  });
