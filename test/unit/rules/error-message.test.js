import { expect, test } from "vitest";
import { getErrorMessage } from "../../../src/rules/error-message.js";

test("anything that is thrown has a message", () => {
  expect([new TypeError("No sheet"), "vetoed", 404].map(getErrorMessage)).toEqual(["No sheet", "vetoed", "404"]);
});
