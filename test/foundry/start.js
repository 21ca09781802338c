// `npm run test:foundry -- <address>` lets someone who has a licence try Dig In in their own Foundry.
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { Stop } from "../../scripts/package/files.js";
import { launchBrowser } from "../browser/harness.js";
import { optionsFrom } from "./options.js";
import { runInFoundry } from "./run.js";

const REPORT = resolve("reports/foundry.txt");

const warningFor = ({ address, gm, player }) => `This signs in to ${address} as “${gm.name}” and as “${player.name}”.
In the world that is running there, it makes scratch scenes, actors, combats and chat cards, and deletes them again.
It moves the world clock one second on and one back. It changes none of your own actors. A feature of the game system's
adapter that fails its check is switched off. Anyone who is signed in may see cards come and go, so use a world for
testing.

Go on? [y/N] `;

/** No answer at all is a no. */
async function agrees(question) {
  process.stdout.write(question);
  const lines = createInterface({ input: process.stdin });
  const { value = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return /^y(es)?$/i.test(value.trim());
}

async function main() {
  const options = optionsFrom(process.argv.slice(2), process.env);
  if (!(await agrees(warningFor(options)))) throw new Stop("Nothing was done.");
  const stopping = new AbortController();
  process.once("SIGINT", () => {
    console.log("Cleaning up after this step. Press Ctrl+C again to stop at once.");
    stopping.abort();
  });
  const browser = await launchBrowser({ handleSIGINT: false });
  try {
    console.log("Signing in, and running the self-check. That can take some minutes.");
    const { report, failed } = await runInFoundry(browser, options, console.log, stopping.signal);
    mkdirSync(resolve(REPORT, ".."), { recursive: true });
    writeFileSync(REPORT, `${report}\n`);
    console.log(`The report is in ${REPORT}. Paste it into your bug report.`);
    if (failed) process.exitCode = 1;
  } finally {
    await browser.close();
  }
}

await main().catch((error) => {
  if (!(error instanceof Stop)) throw error;
  console.error(error.message);
  process.exitCode = 1;
});
