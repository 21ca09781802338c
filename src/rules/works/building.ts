import { sumModifiers } from "../dice/checks.js";
import { SKILLS, type Skill } from "../dice/skills.js";
import { fail, listOf, oneOf, record, text, whole, yesOrNo } from "../input.js";
import { ruling, type Rulings } from "../rulings.js";
import { BLUEPRINT_IDS, BLUEPRINTS, type BlueprintId } from "./blueprints.js";

export interface Modifiers {
  /** Those that are not 0. */
  parts: { source: "test" | "bare-hands" | "comrade" | "other"; value: number }[];
  /** Held within ±60. */
  total: number;
}

export function testModifiers(
  test: { blueprint: BlueprintId; skill: Skill; tools: boolean; comrade: boolean; other: number },
  rulings: Partial<Rulings> = {},
): Modifiers {
  const { tests, bareHands } = BLUEPRINTS[oneOf("blueprint", record("test", test).blueprint, BLUEPRINT_IDS)];
  const comradeBonus = ruling(rulings, "comradeBonus");
  const parts: Modifiers["parts"] = [
    { source: "test", value: tests[oneOf("skill", test.skill, SKILLS)] ?? fail("test-not-allowed") },
    { source: "bare-hands", value: yesOrNo("tools", test.tools) ? 0 : (bareHands ?? fail("needs-tools")) },
    { source: "comrade", value: yesOrNo("comrade", test.comrade) ? comradeBonus : 0 },
    { source: "other", value: test.other },
  ];
  return { parts: parts.filter(({ value }) => value !== 0), total: sumModifiers(parts.map(({ value }) => value)) };
}

/** Ruling: different builders work side by side, but one builder's hours add up. */
export function hoursOnClock(shifts: readonly { builder: string; hours: number }[]): number {
  const worked = new Map<string, number>();
  for (const shift of listOf("shifts", shifts)) {
    const builder = text("builder", record("shift", shift).builder);
    worked.set(builder, (worked.get(builder) ?? 0) + whole("hours", shift.hours, 0));
  }
  return Math.max(0, ...worked.values());
}
