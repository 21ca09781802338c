import { expect, test } from "vitest";
import { Report } from "../../bench/report.js";

function reported(other, write) {
  const lines = [];
  const report = new Report(other, (line) => lines.push(line.replace(/ +/g, " ").trim()));
  write(report);
  return { lines, missed: report.missed };
}

const OTHER = { name: "main" };

const around = (middle, spread) => Array.from({ length: 21 }, (_, at) => middle + (spread * (at - 10)) / 10);

test("a time stands beside the other commit's, with their ratio", () => {
  const { lines } = reported(OTHER, (report) => {
    report.heading("Scene");
    report.time("Load", [[25], [100]]);
  });
  expect(lines.slice(1)).toEqual(["now main ÷ main goal", "Load 25 ms 100 ms 0.25 ok, at most 1.1 × beyond noise"]);
});

test.each([
  ["10% slower", around(110, 0), 0],
  ["11% slower", around(111, 0), 1],
  ["20% slower, but within its noise", around(120, 40), 0],
  ["50% slower, and beyond its noise", around(150, 40), 1],
])("a build that is %s is judged with its noise", (_, samples, missed) => {
  expect(reported(OTHER, (report) => report.time("Load", [samples, around(100, 0)])).missed).toBe(missed);
});

test("a time past its own limit is a miss, also with no other commit", () => {
  expect(reported(undefined, (report) => report.time("Move", [[2]], { most: 1 }))).toEqual({
    lines: ["Move 2 ms MISSED, at most 1 ms"],
    missed: 1,
  });
});

test("growth is each build's larger median over its smaller, and only this build's is judged", () => {
  const growing = (samples) => reported(OTHER, (report) => report.growth("Test", samples, "ms", 1.5));
  expect(growing([[2, 2, 90], [3], [1], [9]])).toMatchObject({
    lines: [expect.stringMatching(/^Test 1.50 × 9 ×/)],
    missed: 0,
  });
  expect(growing([[2], [4], [1], [1]]).missed).toBe(1);
});
