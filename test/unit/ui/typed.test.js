import fc from "fast-check";
import { expect, test, vi } from "vitest";
import {
  parsePercentile,
  parseDecimal,
  parseWhole,
  parseWholeOrZero,
  parseText,
} from "../../../src/ui/framework/parse-fields.js";

vi.stubGlobal("game", { i18n: { localize: (key) => key } });

test.each([
  ["1,5", 1.5],
  ["1.5", 1.5],
  [" 1,5 ", 1.5],
  [",5", 0.5],
  ["0,125", 0.125],
  ["+10", 10],
  ["+ 10", 10],
  ["−10", -10],
  ["–10", -10],
  ["-0", 0],
  ["007", 7],
  ["1 000", 1000],
  ["1\u202f000,5", 1000.5],
  ["４２", 42],
  ["\u00a042\t", 42],
])("%j is read as %d", (typed, value) => {
  expect(parseDecimal(typed)).toBe(value);
});

test.each([
  ["", "empty"],
  ["  ", "empty"],
  ["ten", "notNumber"],
  ["4 2", "notNumber"],
  ["1e3", "notNumber"],
  ["0x10", "notNumber"],
  ["Infinity", "notNumber"],
  ["1,2,3", "notNumber"],
  ["35+10", "notNumber"],
  ["4²", "notNumber"],
  ["1½", "notNumber"],
  ["1,000", "ambiguous"],
  ["1.500", "ambiguous"],
])("%j is refused as %s", (typed, cause) => {
  expect(() => parseDecimal(typed)).toThrow(`DIGIN.Field.${cause}`);
});

test("a whole-number field refuses a fraction rather than drop its separator, and keeps to its range", () => {
  expect(() => parseWhole("5,5", 0, 99)).toThrow("notWhole");
  expect(parseWhole("5.0", 0, 99)).toBe(5);
  expect([parseWhole("0", 0, 99), parseWhole("99", 0, 99)]).toEqual([0, 99]);
  for (const typed of ["-1", "100"]) expect(() => parseWhole(typed, 0, 99)).toThrow("range");
  expect(parseWholeOrZero(" ", -60, 60)).toBe(0);
});

test("percentile dice show 100 as 00, and a lone 0 is no roll", () => {
  expect(["00", "000", "100", "01"].map(parsePercentile)).toEqual([100, 100, 100, 1]);
  expect(() => parsePercentile("0")).toThrow("range");
});

test("text is trimmed and otherwise left as it is, up to its limit", () => {
  expect(parseText(' <b>"Ёж" & 塹壕 ', 12)).toBe('<b>"Ёж" & 塹壕');
  expect(() => parseText("abcd", 3)).toThrow("tooLong");
  expect(() => parseText(" ", 3)).toThrow("empty");
  expect(parseText(" ", 3, false)).toBe("");
});

test("whatever is typed, a whole-number field gives a whole number in range or an error with a sentence", () => {
  const typed = fc.string({ unit: fc.constantFrom(..."0123456789 ,.+-−e²x"), maxLength: 8 });
  const property = fc.property(typed, (text) => {
    let value;
    try {
      value = parseWhole(text, -60, 60);
    } catch (error) {
      return error.message.startsWith("DIGIN.Field.");
    }
    return Number.isInteger(value) && Math.abs(value) <= 60;
  });
  fc.assert(property, { seed: 11, numRuns: 2000 });
});

test.each(["００", "０００"])("a die typed as %s is 100", (typed) => expect(parsePercentile(typed)).toBe(100));

test.each(["—10", "ー１０", "－１０", "‒10", "ｰ10"])("%s is minus ten", (typed) =>
  expect(parseWhole(typed, -60, 60)).toBe(-10),
);

test("text is as long as a person would say", () => {
  for (const one of ["🪖", "👩‍👩‍👧", "e\u0301"]) {
    expect(parseText(one.repeat(80), 80)).toBe(one.repeat(80));
    expect(() => parseText(one.repeat(81), 80)).toThrow("tooLong");
  }
  expect(() => parseText(`e${"\u0301".repeat(5000)}`, 80)).toThrow("tooLong");
});
