// npm run bench: measures the built module in a browser, prints a table, and fails if a goal is missed.
// The method is in docs/dev/figures.md.
import { growingCrowd } from "./crowds.js";
import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { buildOf, THIS_BUILD } from "./builds.js";
import { growingBlast } from "./blast.js";
import { coverAmongWalls, fourZones, planningBoard } from "./features.js";
import { campaign, loading } from "./load.js";
import { memory } from "./memory.js";
import { carrying, crowdedScene, longJournal, tenfold } from "./play.js";
import { growingSuggestion } from "./suggest.js";
import { Report } from "./report.js";
import { sizes } from "./size.js";

const PARTS = {
  load: loading,
  campaign,
  moves: crowdedScene,
  carrier: carrying,
  tokens: tenfold("tokens"),
  works: tenfold("works"),
  log: tenfold("log"),
  journal: longJournal,
  memory,
  board: planningBoard,
  suggest: growingSuggestion,
  cover: coverAmongWalls,
  zones: fourZones,
  blast: growingBlast,
  crowd: growingCrowd,
  size: sizes,
};

const { values, positionals } = parseArgs({ options: { against: { type: "string" } }, allowPositionals: true });
const chosen = positionals.length > 0 ? positionals : Object.keys(PARTS);
if (!chosen.every((part) => Object.hasOwn(PARTS, part)))
  throw new Error(`The parts are: ${Object.keys(PARTS).join(", ")}.`);

const other = values.against === undefined ? undefined : buildOf(values.against);
const report = new Report(other);
console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
for (const part of chosen) await PARTS[part](report, other ? [THIS_BUILD, other] : [THIS_BUILD]);
console.log(report.missed > 0 ? `\nGoals missed: ${report.missed}.` : "\nEvery goal is met.");
process.exitCode = report.missed > 0 ? 1 : 0;
