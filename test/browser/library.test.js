import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { send } from "../steps/api.js";
import { answer, lastWarning, press, windowOf } from "../steps/interface.js";
import { SANGAR } from "../steps/own-blueprint.js";
import { tableFor } from "./table-for.js";

const libraryOf = (client) => client.evaluate(() => game.modules.get("dig-in").api.library());
const PLAN = {
  name: "Überhang <i>",
  plan: { blueprint: SANGAR },
  direction: 0,
  side: "pc",
  hidden: false,
  finished: false,
};
const fileOf = (entries) => JSON.stringify({ module: "dig-in", format: 2, ...entries }, null, 2);

async function openLibrary(gm) {
  await gm.evaluate(() => game.modules.get("dig-in").api.open("library"));
  return windowOf(gm, "library");
}

async function pick(gm, buffer) {
  await gm.table.wait(400);
  const chooser = gm.page.waitForEvent("filechooser");
  await press(windowOf(gm, "library"), "Import a file");
  await (await chooser).setFiles({ name: "library.json", mimeType: "application/json", buffer: Buffer.from(buffer) });
}

test("what is exported is imported again, however Notepad saves it, after a look at what it changes", async () => {
  const [, gm] = await tableFor({}, "gm");
  await send(gm, "saveToLibrary", { blueprints: [SANGAR], plans: [PLAN] });
  const whole = await libraryOf(gm);
  const download = gm.page.waitForEvent("download");
  await press(await openLibrary(gm), "Export all");
  const text = readFileSync(await (await download).path(), "utf8").replaceAll("\n", "\r\n");
  const utf16 = Buffer.from(`\uFEFF${text}`, "utf16le");
  for (const saved of [text, `\uFEFF${text}`, utf16, Buffer.from(utf16).swap16()]) {
    await send(gm, "removeFromLibrary", { shelf: "plans", name: PLAN.name });
    await pick(gm, saved);
    expect(await answer(gm, "Import")).toBe("Blueprints to replace: Sangar. Plans to add: Überhang <i>.");
    expect(await libraryOf(gm)).toEqual(whole);
  }
});

test("a bad file is refused with its entry and field, and changes nothing", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await openLibrary(gm);
  const second = (changes) => fileOf({ blueprints: [SANGAR, { ...SANGAR, name: "Berm", ...changes }] });
  const wrong = (field) =>
    `Entry 2 of “blueprints” (“Berm”) has a missing or wrong “${field}”, so nothing was changed.`;
  const { writes } = table;
  for (const [file, message] of [
    [second({ cover: "8" }), wrong("cover")],
    [second({ hours: 0 }), `${wrong("hours")} It must be at least 1.`],
    [second({ dos: 5000 }), `${wrong("dos")} “dos” must be between 0 and 999.`],
    [second({ size: { length: 2, width: 1, hieght: 2 } }), `${wrong("size.hieght")} Dig In knows no such field.`],
    [second({ name: "sangar" }), "two entries called “sangar”"],
    [fileOf({ plans: [{ ...PLAN, plan: { blueprint: { ...SANGAR, form: "moat" } } }] }), "“plan.blueprint.form”"],
    [
      fileOf({ layouts: [{ name: "L", works: [{ ...PLAN, offset: { x: 0, y: 0 }, hazards: [], steps: [0] }] }] }),
      "“works.0.plan”",
    ],
    [fileOf({ blueprint: [SANGAR] }), "“blueprint” is missing or not valid. Dig In knows no such field."],
    [fileOf({ blueprints: Array(501).fill({}) }), "At most 500 entries"],
    [fileOf({ plans: [PLAN] }).padEnd(1_000_001), "larger than 1 MB"],
    [Buffer.from(fileOf({ plans: [PLAN] }), "latin1"), "Save it again with the encoding UTF-8"],
    [fileOf({ plans: [PLAN] }).slice(0, -9), "not valid JSON"],
    [fileOf({ format: 99 }), "newer version"],
    ["[]", "not a Dig In library"],
    [fileOf({}), "no entries"],
  ]) {
    await pick(gm, file);
    await lastWarning(gm).toContain(message);
  }
  expect(table.writes).toBe(writes);
});
