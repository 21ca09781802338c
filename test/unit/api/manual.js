// This file reads docs/api.md, for the tests that hold the module to what the page says.
import { readFileSync } from "node:fs";

export const manual = readFileSync("docs/api.md", "utf8");

const listQuoted = (text) => [...text.matchAll(/`([^`]+)`/g)].map(([, name]) => name);

const findSection = (heading) => manual.split(/^## /m).find((section) => section.startsWith(`${heading}\n`));

/** Lists the rows of the tables whose first column has this heading. Each row is a list of its cells. */
const listRows = (text, heading) =>
  text
    .split("\n\n")
    .filter((block) => block.startsWith(`| ${heading} `))
    .flatMap((table) => table.trim().split("\n").slice(2))
    .map((line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );

export const commandRows = listRows(manual, "Command").map(([name, args, who]) => ({
  name: listQuoted(name)[0],
  args: listQuoted(args),
  who,
}));

export const upkeepCommands = listQuoted(manual.match(/Dig In sends (.*?) for its own/s)[1]);

export const ruleNames = listRows(findSection("The rules as functions"), "Name")
  .flatMap(([names]) => listQuoted(names))
  .map((name) => name.split("(")[0]);

export const limits = Object.fromEntries(
  listRows(findSection("Limits"), "Key").map(([key, most]) => [listQuoted(key)[0], Number(most.replaceAll(",", ""))]),
);

/** Returns the code of the example under this heading. */
export const findExample = (heading) => findSection(heading).match(/```js\n(.*?)```/s)[1];
