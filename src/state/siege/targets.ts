// This file decides which of a work's breakables each action can be taken against. The interface and the commands both
// ask here.
import type { Point } from "../../geometry/plane.js";
import { hasSlots } from "../../rules/works/blueprint.js";
import { buildMaterials, listMaterialsIn, type Materials } from "../../rules/works/materials.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { isOnField } from "../characters/in-fight.js";
import { findTokenSide } from "../characters/sides.js";
import { isGate, listSections } from "../fighting/sections.js";
import { listTokensNear } from "../nearby.js";
import type { Work } from "../works/work.js";
import { type Breakable, isTokenNear, isWire } from "./breakables.js";

export type BreakableAction = "attack" | "cut" | "charge" | "mend";

/** A hidden token does not count as standing in a section, because the refusal would reveal it. */
const hasTokenInSection = (work: Work, centre: Point): boolean =>
  listTokensNear(work).some(
    (token) => isOnField(token) && isTokenNear(token, work, { ...centre, region: work.region }, 0),
  );

/** A wall is not rebuilt around a token. */
function isGapTaken(breakable: Breakable): boolean {
  const { work, hp, kind } = breakable;
  return (
    hp <= 0 &&
    kind === "section" &&
    work.walls &&
    !hasSlots(getBlueprint(work.plan)) &&
    hasTokenInSection(work, breakable)
  );
}

/** An open gate cannot be shut while a token stands in it, because its doors would close on both sides of the token. */
export const isGateHeldOpen = (work: Work): boolean =>
  listSections(work).some((section) => section.state === "open" && hasTokenInSection(work, section));

/** Each of these functions says whether an action can change a breakable as it now is. */
export const SUITS_ACTION: Record<BreakableAction, (breakable: Breakable) => boolean> = {
  attack: ({ hp }) => hp > 0,
  cut: (breakable) => breakable.hp > 0 && isWire(breakable),
  charge: ({ hp }) => hp > 0,
  mend: (breakable) => breakable.hp < breakable.maxHp && !isGapTaken(breakable),
};

/** Ruling: a successful test uses one of each material that the section is made of. */
export function getMendingMaterials({ work, kind }: Breakable): Materials {
  if (kind === "spool") return { wire: 1 };
  return buildMaterials(listMaterialsIn(getBlueprint(work.plan).materials ?? {}), () => 1);
}

/** Returns whether the token is next to a gate of its own side that has a section left to move. */
export const canWorkGate = (token: TokenDocument, work: Work): boolean =>
  !!work.built &&
  isGate(work) &&
  work.side === findTokenSide(token) &&
  listSections(work).some(
    (section) => section.state !== "fallen" && isTokenNear(token, work, { ...section, region: work.region }),
  );
