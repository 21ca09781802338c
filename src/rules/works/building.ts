import { sumModifiers } from "../dice/modifiers.js";
import type { Skill } from "../dice/skills.js";
import type { Rulings } from "../rulings.js";
import type { Blueprint } from "./blueprint.js";

export interface Modifiers {
  /** Those that are not 0. */
  parts: { source: "test" | "bare-hands" | "comrade" | "other"; value: number }[];
  /** Held within ±60. */
  total: number;
}

/** How a builder goes about a test. `other` is any further modifier. */
export interface Approach {
  skill: Skill;
  tools: boolean;
  comrade: boolean;
  other: number;
}

export const canBuildWith = ({ bareHands }: Blueprint, tools: boolean): boolean => tools || bareHands !== null;

export function testModifiers(
  { tests, bareHands }: Blueprint,
  { skill, tools, comrade, other }: Approach,
  { comradeBonus }: Pick<Rulings, "comradeBonus">,
): Modifiers {
  const parts: Modifiers["parts"] = [
    { source: "test", value: tests[skill] ?? 0 },
    { source: "bare-hands", value: tools ? 0 : (bareHands ?? 0) },
    { source: "comrade", value: comrade ? comradeBonus : 0 },
    { source: "other", value: other },
  ];
  return { parts: parts.filter(({ value }) => value !== 0), total: sumModifiers(parts.map(({ value }) => value)) };
}

export interface Shift {
  builder: string;
  hours: number;
}

/** Ruling: different builders work side by side, but one builder's hours add up. */
export function hoursOnClock(shifts: readonly Shift[]): number {
  const worked = new Map<string, number>();
  for (const { builder, hours } of shifts) worked.set(builder, (worked.get(builder) ?? 0) + hours);
  return Math.max(0, ...worked.values());
}
