// npm run simulate -- [--seed 1] [--commands 10000]
import { readdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { COMMANDS_A_WORLD, simulate } from "./simulation.js";

const WHOLE_RUN = 10_000;
const MAX_FURTHER_WORLDS = 20;

const options = { seed: { type: "string", default: "1" }, commands: { type: "string", default: String(WHOLE_RUN) } };
const { values } = parseArgs({ options });
const [seed, commands] = [values.seed, values.commands].map(Number);
if (![seed, commands].every((value) => Number.isInteger(value) && value > 0)) {
  throw new Error("--seed and --commands take whole numbers above 0.");
}

const began = performance.now();
const onWorld = (number, figures) => console.log(`Seed ${number} holds: ${figures.commands} of ${commands} commands.`);
const { byName, byMode, ...figures } = await simulate({ seed, commands, onWorld });
console.log("Carried out, by command:", byName);
console.log("Checks at rest, by the mode in play:", byMode);
console.table({ seed, ...figures, seconds: Math.round((performance.now() - began) / 1000) });

const commandNames = readdirSync("src/commands", { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .flatMap((path) => readFileSync(`src/commands/${path}`, "utf8").match(/\w+(?= = command\()/g) ?? []);
let untried = commandNames.filter((name) => !byName[name]);

// A few commands are so rare that a whole run can miss them by chance, so it goes on until they have come.
const firstFurtherSeed = seed + Math.ceil(commands / COMMANDS_A_WORLD);
for (let count = 0; commands >= WHOLE_RUN && untried.length > 0 && count < MAX_FURTHER_WORLDS; count++) {
  const further = await simulate({ seed: firstFurtherSeed + count, commands: COMMANDS_A_WORLD });
  untried = untried.filter((name) => !further.byName[name]);
  console.log(`Further seed ${firstFurtherSeed + count} holds.`);
}
console.log(`Never carried out: ${untried.join(", ") || "none"}.`);
if (untried.length > 0 && commands >= WHOLE_RUN) process.exitCode = 1;
