// Measures the files that a client fetches.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { SMALL } from "./scene.js";
import { crowdedAt, USERS, using } from "./turns.js";

const LOGINS = { gm: "gm", player: "alice" };

const KINDS_OF_FILE = {
  "JS and CSS": /\.(js|css)$/,
  "The language file": /^lang.+\.json$/,
  Templates: /\.hbs$/,
  Art: /\.svg$/,
};

/** Each file is compressed alone, as a server does. */
const gzippedKilobytes = (paths, dist) =>
  paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(dist, path))).length, 0) / 1000;

/** Lists the module's files that a user fetches from joining until the table is still. */
async function listFetchedFiles(table, login) {
  const paths = new Set();
  const note = (request) => paths.add(/\/modules\/dig-in\/(.+)$/.exec(request.url())?.[1]);
  const client = await table.join(login, { before: (page) => void page.on("request", note) });
  await table.wait(100);
  await client.leave();
  return [...paths].filter(Boolean);
}

function reportByKind(report, heading, builds, pathsByBuild) {
  report.heading(`${heading}, gzipped`);
  const measure = (patterns) =>
    builds.map(({ dist }, at) =>
      gzippedKilobytes(
        pathsByBuild[at].filter((path) => patterns.some((pattern) => pattern.test(path))),
        dist,
      ),
    );
  for (const [kind, pattern] of Object.entries(KINDS_OF_FILE)) report.line(kind, measure([pattern]), "kB");
  report.line("In all", measure(Object.values(KINDS_OF_FILE)), "kB");
}

export const sizes = (report, builds) =>
  using(crowdedAt(builds, SMALL), async (tables) => {
    for (const [user, name] of Object.entries(USERS)) {
      const fetched = [];
      for (const table of tables) fetched.push(await listFetchedFiles(table, LOGINS[user]));
      reportByKind(report, `What a ${name} fetches on joining a running sitrep`, builds, fetched);
    }
    const shipped = builds.map(({ dist }) => readdirSync(dist, { recursive: true }));
    reportByKind(report, "All that a client could ever fetch", builds, shipped);
  });
