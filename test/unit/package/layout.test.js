import { describe, expect, test } from "vitest";
import { crowdedFolders, importCircles, MOST_FILES } from "../../../scripts/package/layout.js";
import { valuesMissingFromViews } from "../../../scripts/package/views.js";
import { folderWith } from "./fixture.js";

describe("in src", () => {
  test(`no folder holds more than ${MOST_FILES} files`, () => expect(crowdedFolders(".")).toEqual([]));
  test("no import runs in a circle", () => expect(importCircles(".")).toEqual([]));
  test("each template's view has all that it asks for", () => expect(valuesMissingFromViews(".")).toEqual([]));
});

test("a folder is crowded by its own files, not by its folders'", () => {
  const files = (folder, count) => Array.from({ length: count }, (_, at) => [`${folder}/${at}.ts`, ""]);
  const root = folderWith(Object.fromEntries([...files("src/a", MOST_FILES), ...files("src/a/b", MOST_FILES + 1)]));
  expect(crowdedFolders(root)).toEqual(["src/a/b"]);
});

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
