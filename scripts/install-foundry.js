import { resolve } from "node:path";
import { ZIP } from "./package/archive.js";
import { run, Stop } from "./package/files.js";
import { install } from "./package/install.js";

run(() => {
  const [folder, ...rest] = process.argv.slice(2);
  if (!folder || rest.length > 0) {
    throw new Stop(
      'Give one folder, in quotes if it has spaces: npm run install:foundry -- "<the folder that holds Data/>"',
    );
  }
  // npm runs scripts in the project's root, and says in INIT_CWD where the command was typed.
  const target = install(`dist/${ZIP}`, resolve(process.env.INIT_CWD ?? ".", folder));
  return `Installed in ${target}.\nRestart Foundry, then enable Dig In under Manage Modules in your world.`;
});
