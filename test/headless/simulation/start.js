// npm run simulate -- [--seed 1] [--commands 10000]
import { parseArgs } from "node:util";
import { simulate } from "./simulation.js";

const options = { seed: { type: "string", default: "1" }, commands: { type: "string", default: "10000" } };
const { values } = parseArgs({ options });
const [seed, commands] = [values.seed, values.commands].map(Number);
if (![seed, commands].every((value) => Number.isInteger(value) && value > 0)) {
  throw new Error("--seed and --commands take whole numbers above 0.");
}

const began = performance.now();
const onWorld = (number, figures) => console.log(`Seed ${number} holds: ${figures.commands} of ${commands} commands.`);
const { byName, byMode, ...figures } = await simulate({ seed, commands, onWorld });
console.log("Acknowledged, by command:", byName);
console.log("Checks at rest, by the mode in play:", byMode);
console.table({ seed, ...figures, seconds: Math.round((performance.now() - began) / 1000) });
