import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readJournal } from "../../../src/storage/journal.js";
import { SITREP_JOURNAL } from "../../../src/storage/sitrep/entries.js";
import { foldSitrep } from "../../../src/storage/sitrep/fold.js";
import { flagsOf } from "../../steps/stored-world.js";
import { frozen } from "../rules/support.js";

const { scenes } = JSON.parse(readFileSync("test/fixtures/format-2.json", "utf8")).world;
const journals = scenes.flatMap((scene) => Object.values(flagsOf(scene).sitreps ?? {}));

test("a sitrep that is folded entry by entry has, and keeps, the record that each part has when folded afresh", () => {
  expect(journals.length).toBeGreaterThan(2);
  for (const stored of journals) {
    const entries = frozen(readJournal(SITREP_JOURNAL, stored).entries);
    const parts = entries.map((_entry, index) => entries.slice(0, index + 1));
    expect(parts.map(foldSitrep)).toEqual(parts.map((part) => foldSitrep(structuredClone(part))));
  }
});
