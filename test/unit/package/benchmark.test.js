import { expect, test } from "vitest";
import { Report } from "../../../bench/report.js";

function reported(other, write) {
  const lines = [];
  const report = new Report(other, (line) => lines.push(line.replace(/ +/g, " ").trim()));
  write(report);
  return { lines, missed: report.missed };
}

const FIRST = { name: "943cc18", setsGoals: true };

test("a ratio stands under the other commit's name, and one past its goal is a miss", () => {
  const { lines, missed } = reported(FIRST, (report) => {
    report.heading("Scene");
    report.line("Met", [25, 100], "ms", { share: 0.25 });
    report.line("Not met", [26, 100], "ms", { share: 0.25 });
  });
  expect(lines.slice(1)).toEqual([
    "now 943cc18 ÷ 943cc18 goal",
    "Met 25 ms 100 ms 0.25 ok, at most 0.25 of 943cc18",
    "Not met 26 ms 100 ms 0.26 MISSED, at most 0.25 of 943cc18",
  ]);
  expect(missed).toBe(1);
});

test("only the first release sets the goals that are a share of it", () => {
  const { lines, missed } = reported({ name: "HEAD" }, (report) => report.line("Load", [9, 10], "ms", { share: 0.25 }));
  expect([lines, missed]).toEqual([["Load 9 ms 10 ms 0.90"], 0]);
});

test("growth is each build's larger median over its smaller, and only this build's is judged", () => {
  const growing = (samples) => reported(FIRST, (report) => report.growth("Test", samples, "ms", 1.5));
  expect(growing([[2, 2, 90], [3], [1], [9]])).toMatchObject({
    lines: [expect.stringMatching(/^Test 1.50 × 9 ×/)],
    missed: 0,
  });
  expect(growing([[2], [4], [1], [1]]).missed).toBe(1);
});
