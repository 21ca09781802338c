// What a client fetches.
import { readdirSync } from "node:fs";
import { fetchedOnJoining, gzipped, START_UP_LIMIT } from "../test/browser/watch.js";
import { SMALL } from "./scene.js";
import { crowdedAt, USERS, using } from "./turns.js";

const LOGINS = { gm: "gm", player: "alice" };

const codeIn = (dist) => readdirSync(dist, { recursive: true }).filter((path) => /\.(js|css)$/.test(path));

export const sizes = (report, builds) =>
  using(crowdedAt(builds, SMALL), async (tables) => {
    report.heading("JS and CSS, gzipped");
    for (const [user, name] of Object.entries(USERS)) {
      const fetched = [];
      for (const [at, table] of tables.entries())
        fetched.push(gzipped(await fetchedOnJoining(table, LOGINS[user]), builds[at].dist) / 1000);
      report.line(`Joining a running sitrep, ${name}`, fetched, "kB", { most: START_UP_LIMIT / 1000 });
    }
    const all = builds.map(({ dist }) => gzipped(codeIn(dist), dist) / 1000);
    report.line("All of it", all, "kB");
  });
