import { sumModifiers } from "../dice/modifiers.js";
import type { Skill } from "../dice/skills.js";
import type { Rulings } from "../rulings.js";
import type { Blueprint } from "./blueprint.js";

export interface Modifiers {
  /** The list holds only the modifiers that are not 0. */
  parts: { source: "test" | "bare-hands" | "comrade" | "other"; value: number }[];
  /** The total is clamped to ±60. */
  total: number;
}

/** An approach describes how a builder makes a test. `other` is any further modifier. */
export interface Approach {
  skill: Skill;
  tools: boolean;
  comrade: boolean;
  other: number;
}

export const canBuildWith = ({ bareHands }: Blueprint, tools: boolean): boolean => tools || bareHands !== null;

export function computeTestModifiers(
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

/**
 * Returns how many hours the shifts take on the world clock. Ruling: different builders work at the same time, but one
 * builder's hours add up.
 */
export function computeHoursOnClock(shifts: readonly Shift[]): number {
  const hoursByBuilder = new Map<string, number>();
  for (const { builder, hours } of shifts) hoursByBuilder.set(builder, (hoursByBuilder.get(builder) ?? 0) + hours);
  return Math.max(0, ...hoursByBuilder.values());
}
