// What docs/api.md says, for the tests that hold the module to it.
import { readFileSync } from "node:fs";

export const manual = readFileSync("docs/api.md", "utf8");

const quoted = (text) => [...text.matchAll(/`([^`]+)`/g)].map(([, name]) => name);

const rows = manual
  .split("\n")
  .map((line) => line.split("|").map((cell) => cell.trim()))
  .filter((cells) => ["GM", "Owner", "Squad", "Anyone"].includes(cells[3]));

export const commandRows = rows.map(([, name, args, who]) => ({ name: quoted(name)[0], args: quoted(args), who }));

export const upkeepCommands = quoted(manual.match(/Dig In sends (.*) for its own upkeep/)[1]);

export const [, macro] = manual.match(/```js\n(.*?)```/s);
