import { expect, test, vi } from "vitest";
import { derived, memoized } from "../../../src/state/derived.js";
import { advanceRevision, getRevision } from "../../../src/state/revisions.js";

function countRegions() {
  const compute = vi.fn((scene) => scene.regions.length);
  return { compute, count: derived((scene) => [getRevision(scene, "regions")], compute) };
}

test("a value is computed once while its inputs stay the same", () => {
  const { compute, count } = countRegions();
  const scene = { regions: ["a"] };
  expect([count(scene), count(scene)]).toEqual([1, 1]);
  expect(compute).toHaveBeenCalledTimes(1);
});

test("a value is computed again when one of its inputs changes", () => {
  const { count } = countRegions();
  const scene = { regions: ["a"] };
  count(scene);
  scene.regions.push("b");
  advanceRevision(scene, "regions");
  expect(count(scene)).toBe(2);
});

test("a change to another part, or to another owner, leaves a value cached", () => {
  const { count } = countRegions();
  const scene = { regions: ["a"] };
  count(scene);
  advanceRevision(scene, "tokenDetails");
  advanceRevision({}, "regions");
  expect(count.peek(scene)).toBe(1);
});

test("peeking returns no outdated value, and computes none", () => {
  const { compute, count } = countRegions();
  const scene = { regions: [] };
  count(scene);
  advanceRevision(scene, "regions");
  expect(count.peek(scene)).toBeUndefined();
  expect(compute).toHaveBeenCalledTimes(1);
});

test("each owner has a value of its own, even an undefined one", () => {
  const compute = vi.fn(({ name }) => name);
  const getName = memoized(compute);
  const [pit, nameless] = [{ name: "Pit" }, {}];
  expect([pit, nameless, pit, nameless].map((work) => getName(work))).toEqual(["Pit", undefined, "Pit", undefined]);
  expect(compute).toHaveBeenCalledTimes(2);
});
