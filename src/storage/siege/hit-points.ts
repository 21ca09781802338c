// This file reads the hit points of a work's sections, barricades and spools from its record.
import { findPlanStrength, findSpoolStrength, type Strength } from "../../rules/siege/strength.js";
import { isBuilding, isWall } from "../../rules/works/plan.js";
import { isWornAway } from "../../rules/works/protection.js";
import type { WorkRecord } from "../works/record.js";
import { WHOLE_HOUSE_KEY } from "./entries.js";

export type BreakableKind = "section" | "barricade" | "spool";

/** A section's key is its number, which is much shorter than any id. */
const SECTION_KEY_PATTERN = /^\d{1,4}$/;

export function getBreakableKind({ plan, hazards }: WorkRecord, key: string): BreakableKind {
  if (SECTION_KEY_PATTERN.test(key)) return "section";
  return isBuilding(plan) && !hazards.has(key) ? "barricade" : "spool";
}

/** Returns the value that stands for a barricade in a record's `breached`. */
export const toBreachedWall = (key: string): string | null => (key === WHOLE_HOUSE_KEY ? null : key);

export const findStrength = (work: WorkRecord, key: string): Strength | undefined =>
  getBreakableKind(work, key) === "spool" ? findSpoolStrength() : findPlanStrength(work.built ?? work.plan);

/** A section also falls when shots have worn it away, and a barricade when a test has breached it. */
export function hasFallen(work: WorkRecord, key: string): boolean {
  const { wear, breached, hpLost } = work;
  const plan = work.built ?? work.plan;
  if (isWall(plan) && isWornAway(plan, wear[Number(key)] ?? 0)) return true;
  if (breached.has(toBreachedWall(key))) return true;
  const lost = hpLost.get(key);
  return !!lost && lost >= (findStrength(work, key)?.maxHp ?? Infinity);
}

export const getHp = (work: WorkRecord, key: string): number =>
  hasFallen(work, key) ? 0 : (findStrength(work, key)?.maxHp ?? 0) - (work.hpLost.get(key) ?? 0);
