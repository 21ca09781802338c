import { expect, test } from "vitest";
import { uniqueBy } from "../../../src/rules/group-by.js";

test("of items with one key, the last is kept in the place of the first", () => {
  expect(uniqueBy(["a1", "b1", "a2"], (item) => item[0])).toEqual(["a2", "b1"]);
});
