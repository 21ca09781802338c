import { describe, expect, test } from "vitest";
import { gapsIn, unusedKeys } from "../../scripts/package/check.js";
import { BUILT, folderWith } from "../steps/folders.js";

const lang = (DIGIN) => ({ "lang/en.json": { DIGIN } });
const code = (text) => ({ "src/a.ts": text });
const rule = (text) => ({ "src/rules/a.ts": text });
const markup = (text) => ({ "templates/a.hbs": text });

function gaps(...parts) {
  const root = folderWith(Object.assign({}, BUILT, ...parts));
  return gapsIn(root, root);
}

describe("a translation key must exist when it is named by", () => {
  test.each([
    ["t", code('t("A.b")'), "A.b"],
    ["tn", code('tn("A.b", 2)'), "A.b.other"],
    ["a literal", code('const title = "DIGIN.A.b"'), "A.b"],
    ["refuse", code('refuse("no-way")'), "Refusal.no-way"],
    ["a Refusal", code('new Refusal("no-way")'), "Refusal.no-way"],
    ["a kind of Refusal", code('class No extends Refusal { constructor() { super("no") } }'), "Refusal.no"],
    ["a RuleError", rule('new RuleError("bad")'), "Refusal.rules.bad"],
    ["fail in the rules", rule('fail("bad")'), "Refusal.rules.bad"],
    ["a variable's type", code('(reason: "far") => refuse(reason)'), "Refusal.far"],
    ["localize", markup('{{localize "DIGIN.A.b"}}'), "A.b"],
    ["a tooltip", markup('<a data-tooltip="DIGIN.A.b">'), "A.b"],
  ])("%s", (_, source, key) => {
    expect(gaps(source)).toEqual([`Missing key DIGIN.${key} (${Object.keys(source)[0]}:1)`]);
    expect(gaps(source, lang({ [key]: "Text" }))).toEqual([]);
  });
});

describe("a file must exist when it is named by", () => {
  test.each([
    ["template", code('template("board")'), "templates/board.hbs"],
    ["asset", code('asset("wire")'), "assets/wire.svg"],
    ["a partial", markup("{{> dig-in.row x=1}}"), "templates/parts/row.hbs"],
    ["a block partial", markup("{{#> dig-in.row}}"), "templates/parts/row.hbs"],
    ["an image", markup('<img src="modules/dig-in/assets/wire.svg">'), "assets/wire.svg"],
  ])("%s", (_, source, file) => {
    expect(gaps(source)).toEqual([`Missing file ${file} (${Object.keys(source)[0]}:1)`]);
    expect(gaps(source, { [file]: "" })).toEqual([]);
  });

  test.each(["LICENSE", "module.js", "module.css", "lang/en.json"])("the manifest: %s", (file) => {
    expect(gaps({ [file]: null })).toEqual([`Missing file ${file} (module.json)`]);
  });
});

test("both arms of a choice are checked, and each gap is told once", () => {
  expect(gaps(code('t(x ? "A.b" : "A.c");\nt("A.b")'))).toEqual([
    "Missing key DIGIN.A.b (src/a.ts:1)",
    "Missing key DIGIN.A.c (src/a.ts:1)",
  ]);
});

test("a comment, a fail outside the rules, and asking whether a key exists name nothing", () => {
  expect(gaps(code('// t("A.b")\nfail("bad"); game.i18n.has("DIGIN.A.c")'))).toEqual([]);
});

test("a part of a name whose type lists its values needs every one of them", () => {
  const source = code('(state: "site" | "worn") => asset(`foxhole-${state}`)');
  expect(gaps(source, { "assets/foxhole-site.svg": "" })).toEqual([
    "Missing file assets/foxhole-worn.svg (src/a.ts:1)",
  ]);
});

test("any other part needs one match, and the same ending on all its siblings", () => {
  const source = code("(id: string) => t(`Addon.${id}.name`)");
  const wire = { name: "Wire" };
  expect(gaps(source)).toEqual(["Missing key DIGIN.Addon.*.name (src/a.ts:1)"]);
  expect(gaps(source, lang({ Addon: { wire, sump: { hint: "Hole" } } }))).toEqual([
    "Missing key DIGIN.Addon.sump.name (src/a.ts:1)",
  ]);
  expect(gaps(source, lang({ Addon: { wire, sump: { name: "Sump" } } }))).toEqual([]);
});

test("a key cannot be both a string and a prefix", () => {
  expect(gaps(lang({ A: "Text", "A.b": "Text" }))).toEqual([
    "Key DIGIN.A is both a string and a prefix (lang/en.json)",
  ]);
});

test("a key is unused unless a call, a pattern, a plural or a bare string names it", () => {
  const root = folderWith({
    ...code('t("A.b"); tn("A.n", 1); (id: string) => [t(`B.${id}.name`), t(`Refusal.${id}`)]; const why = "far";'),
    ...lang({
      A: { b: "", spare: "", n: { one: "", other: "" } },
      B: { x: { name: "", hint: "" } },
      Refusal: { far: "", never: "" },
    }),
  });
  expect(unusedKeys(root)).toEqual(["DIGIN.A.spare", "DIGIN.B.x.hint", "DIGIN.Refusal.never"]);
});
