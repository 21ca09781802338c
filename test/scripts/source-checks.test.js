import { expect, test } from "vitest";
import { bareTemplateValues, rewordedKeysInTemplates, undocumentedSelfChecks } from "../../scripts/lint/conventions.js";
import { importCircles } from "../../scripts/lint/import-circles.js";
import { flawsInArt } from "../../scripts/package/art.js";
import { mismatchedButtons } from "../../scripts/package/buttons.js";
import { valuesMissingFromViews } from "../../scripts/package/views.js";
import { folderWith } from "../steps/folders.js";

test("a circle is found through a type, a re-export and an import on demand", () => {
  const root = folderWith({
    "src/a.ts": 'import type { B } from "./x/b.js";',
    "src/x/b.ts": 'export * from "./c.js";',
    "src/x/c.ts": 'const later = () => import("../a.js");',
  });
  expect(importCircles(root)).toEqual(["src/a.ts → src/x/b.ts → src/x/c.ts → src/a.ts"]);
});

test("a value is looked for in its own scope, in blocks and in parts", () => {
  const root = folderWith({
    "src/a.ts": "interface BoardView { title: string; rows: { name: string }[] | false }",
    "templates/board.hbs":
      "{{#each rows}}{{this.name}}{{this.title}}{{../title}}{{@root.gone}}{{> dig-in.row n=1}}{{else}}{{this.title}}{{/each}}",
    "templates/parts/row.hbs": '{{this.n}}{{#if old}}{{localize "A" x=name y=lost}}{{/if}}',
    "templates/cards/note.hbs": "",
  });
  expect(valuesMissingFromViews(root)).toEqual([
    "Missing value this.title (templates/board.hbs)",
    "Missing value @root.gone (templates/board.hbs)",
    "Missing value old (templates/parts/row.hbs)",
    "Missing value lost (templates/parts/row.hbs)",
    "Missing type NoteCardView (templates/cards/note.hbs)",
  ]);
});

test("a misspelt button is found in a window, in a part and on a card", () => {
  const root = folderWith({
    "src/a.ts": `
      const SHARED: SharedActions = { help: () => 0 };
      const more = (): Record<"undo", () => number> => ({ undo: () => 0 });
      class Board extends Panel<BoardView> { actions: Actions = { ...more(), save: () => 0 } }
      class List extends Panel<ListView> { actions: Actions; constructor() { this.actions = { open: () => 0 } } }
      const noteCard: CardType<Facts> = { template: "note", buttons: { roll: () => 0 } };`,
    "templates/board.hbs": '<a data-do="svae"></a><a data-do="help"></a>{{> dig-in.row}}',
    "templates/list.hbs": '<a data-do="open"></a>',
    "templates/parts/row.hbs": '<a data-{{../press}}="undo"></a>',
    "templates/cards/note.hbs": '<a data-card="roll"></a><a data-card="help"></a>{{> dig-in.row}}',
  });
  expect(mismatchedButtons(root)).toEqual([
    "No handler for the button svae (templates/board.hbs)",
    "No button for the handler save (templates/board.hbs)",
    "No handler for the button help (templates/cards/note.hbs)",
    "No handler for the button undo (templates/cards/note.hbs)",
  ]);
});

test("a template's value without `this.` is found", () => {
  const root = folderWith({ "templates/a.hbs": "{{#if x}}{{this.name}}{{this}}{{else}}{{title}}{{/if}}" });
  expect(bareTemplateValues(root)).toEqual([expect.stringMatching(/^{{title}}.*templates\/a.hbs/)]);
});

test("a template that looks up a reworded sentence is found", () => {
  const root = folderWith({
    "lang/en.json": { DIGIN: { Wording: { d20: { Action: { half: "" } } } } },
    "templates/a.hbs": '{{localize "DIGIN.Action.half"}}{{localize "DIGIN.Action.full"}}',
  });
  expect(rewordedKeysInTemplates(root)).toEqual([expect.stringMatching(/^Action.half /)]);
});

test("a check that only the manual or only the self-check has is found", () => {
  const root = folderWith({
    "lang/en.json": { DIGIN: { SelfCheck: { Check: { dice: "", walls: "" } } } },
    "docs/dev/foundry-calls.md": "| `Roll` | `dice`, `gone` |",
  });
  expect(undocumentedSelfChecks(root)).toEqual([
    expect.stringContaining("walls is missing"),
    expect.stringContaining("no check gone"),
  ]);
});

test("art that Foundry could not rasterise by itself is found", () => {
  const svg = (inner) => `<svg xmlns="x" width="9" height="9" viewBox="0 0 9 9">${inner}</svg>`;
  const root = folderWith({
    "assets/good.svg": svg('<g id="a"/><use href="#a"/>'),
    "assets/linked.svg": svg('<use href="#a"/><text/>'),
    "assets/unsized.svg": "<svg></svg>",
  });
  expect(flawsInArt(root)).toEqual([
    "assets/linked.svg contains <text",
    "assets/linked.svg needs #a",
    "assets/unsized.svg has no size",
  ]);
});
