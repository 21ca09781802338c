// `npm start`: opens the practice table.
import { parseArgs } from "node:util";
import { systemIds } from "./files.js";
import { newWorld, startServer } from "./server.js";
import { GRIDS } from "./store/seed.js";

const USAGE = `npm start -- [options]

  --port <number>      30013 unless given; 0 takes any that is free
  --folder <path>      where the world is saved: .table unless given

Each of these replaces the saved world with a new one:

  --reset
  --system <id>        ${systemIds().join(", ")}
  --variant <name>     one of that system's variants
  --generation <n>     13, 14
  --grid <kind>        ${Object.keys(GRIDS).join(", ")}`;

const [text, flag] = [{ type: "string" }, { type: "boolean" }];
const options = { port: text, folder: text, system: text, variant: text, generation: text, grid: text };

async function main() {
  const { values } = parseArgs({ options: { ...options, reset: flag, help: flag } });
  const { help, port = "30013", folder, ...wanted } = values;
  if (help) return console.log(USAGE);
  const fresh = Object.keys(wanted).length > 0;
  const world = fresh ? await newWorld({ ...wanted, generation: Number(wanted.generation ?? 13) }) : undefined;
  const server = await startServer({ port: Number(port), folder, world });
  console.log(`The practice table (a stand-in, not Foundry VTT) is at ${server.url}\nPress Ctrl+C to stop it.`);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.close());
}

main().catch((error) => {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exitCode = 1;
});
