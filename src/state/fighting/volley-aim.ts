// This file decides whom each attacker of a volley attacks, and with what.
import { getBodyAtPoint } from "../../foundry/grid.js";
import { isComrade, listTokensById } from "../../foundry/tokens.js";
import { isOnLevel } from "../../foundry/versions.js";
import { measureDistance } from "../../geometry/plane.js";
import { listOneTo } from "../../rules/arithmetic.js";
import { type Attack, type AttackTerms, toAttack, type TypedAttack } from "../../rules/fighting/attack.js";
import { spreadEvenly } from "../../rules/fighting/spread.js";
import { harmsWorks } from "../../rules/siege/actions.js";
import { getOpposingSide, type Side } from "../../rules/sitrep/sides.js";
import type { IdleReason } from "../../storage/volleys.js";
import type { Length, SheetAttack } from "../../systems/adapter-damage.js";
import { system } from "../../systems/system.js";
import { findSheetDefence, getAttackRule, listSheetAttacks } from "../../systems/volleys.js";
import { isDefeated, isDown, isOffMap, isOnField } from "../characters/in-fight.js";
import { findTokenSide } from "../characters/sides.js";
import { memoized } from "../derived.js";
import { toWholeSpaces } from "../scale.js";
import { type Breakable, canReachBreakable, createSightTest } from "../siege/breakables.js";
import { listCovers } from "../works/cover.js";
import { listOccupants } from "../works/occupancy.js";
import type { Work } from "../works/work.js";
import { countSpacesBetween, createLineOfFireTest, type Fighter, measureRange, toFighter } from "./lines-of-fire.js";

export interface VolleyOrder {
  attackers: TokenDocument[];
  /** Without these tokens or a work, the targets are all who are on the field. */
  targets?: TokenDocument[];
  /** The targets are those who have this work's cover. */
  work?: Work;
  /** Every attacker uses this weapon, in place of those on the sheets. */
  weapon?: TypedAttack;
  /** A target whose sheet gives no defence has this one. */
  defence?: number;
}

export interface AimedShot extends Pick<AttackTerms, "attack" | "spaces" | "defence"> {
  attacker: TokenDocument;
  target: TokenDocument;
  /** This is true if the target's sheet gave no defence. */
  isDefenceAssumed: boolean;
}

export interface Aim<Aimed> {
  aimed: Aimed[];
  /** The list has one reason for each attacker who makes no attack. */
  idle: IdleReason[];
}

interface ArmedFighter extends Fighter {
  attacks: Attack[];
}

function toAttackOnScene(scene: Scene, { reach, normalRange, ...figures }: SheetAttack): Attack {
  const toSpaces = (length: Length | undefined): number | undefined =>
    length && Math.max(1, toWholeSpaces(scene, length));
  return { ...figures, reach: toSpaces(reach) ?? (figures.isMelee ? 1 : Infinity), normalRange: toSpaces(normalRange) };
}

/** Divides the attackers into those who can attack, each with their attacks, and those who cannot. */
function armAttackers(scene: Scene, { attackers, weapon }: VolleyOrder): { armed: ArmedFighter[]; idle: IdleReason[] } {
  const armed: ArmedFighter[] = [];
  const idle: IdleReason[] = [];
  for (const token of attackers) {
    const attacks = weapon
      ? [toAttack(weapon)]
      : listSheetAttacks(token).map((attack) => toAttackOnScene(scene, attack));
    const canShoot = listCovers(token).every((cover) => cover.canShoot);
    const usable = attacks.filter(({ isMelee }) => isMelee || canShoot);
    if (isDown(token) || isOffMap(token)) idle.push("down");
    else if (usable.length === 0) idle.push(attacks.length > 0 ? "ducked" : "unarmed");
    else armed.push({ ...toFighter(scene, token), attacks: usable });
  }
  return { armed, idle };
}

/** Ruling: only a token that the GM names can be attacked while it is hidden, helpless or a Comrade. */
function listPossibleTargets(scene: Scene, { targets, work }: VolleyOrder): TokenDocument[] {
  if (targets)
    return targets.filter((token) => !isDefeated(token) && !isOffMap(token) && !system.isMounted(token, isDefeated));
  const tokens = work
    ? listTokensById(
        scene,
        listOccupants(work).map(({ token }) => token),
      )
    : scene.tokens.contents;
  return tokens.filter((token) => isOnField(token) && !isComrade(token));
}

/** Ruling: an attacker who takes no side attacks the PCs. */
const getTargetSide = (attacker: TokenDocument): Side => getOpposingSide(findTokenSide(attacker) ?? "npc");

/** An attacker's choices are its targets, with the nearest first, and the shot that it would make at each. */
interface Choices {
  targets: Fighter[];
  findShot(target: Fighter): AimedShot | null;
}

/** Ruling: an attacker who has a target within reach of a melee weapon fights in melee. Any other shoots. */
function listChoices(
  attacker: ArmedFighter,
  targets: Fighter[],
  aim: (target: Fighter, attacks: Attack[]) => AimedShot | null,
): Choices {
  const nearestFirst = targets
    .filter(({ token }) => token !== attacker.token)
    .sort(
      (a, b) => measureDistance(a.placement, attacker.placement) - measureDistance(b.placement, attacker.placement),
    );
  const melee = attacker.attacks.filter(({ isMelee }) => isMelee);
  const isEngaged = melee.length > 0 && nearestFirst.some((target) => aim(target, melee));
  const attacks = isEngaged ? melee : attacker.attacks.filter(({ isMelee }) => !isMelee);
  return { targets: nearestFirst, findShot: memoized((target: Fighter) => aim(target, attacks)) };
}

/** Returns false for two tokens that are certainly farther apart than this, because measuring on a grid is slow. */
const mayBeWithin = ({ grid }: Scene, { placement: a }: Fighter, { placement: b }: Fighter, spaces: number): boolean =>
  measureDistance(a, b) <= 2 * (spaces + 1 + Math.max(a.width, a.height, b.width, b.height)) * grid.size;

/** Gives each attacker a target that it can reach and see, and the first of its weapons that reaches that target. */
export function aimVolley(scene: Scene, order: VolleyOrder): Aim<AimedShot> {
  const { armed, idle } = armAttackers(scene, order);
  const sides = new Set(armed.map(({ token }) => getTargetSide(token)));
  const candidates = listPossibleTargets(scene, order).map((token) => ({ token, side: findTokenSide(token) }));
  const targets = candidates
    .filter(({ side }) => order.targets ?? (side && sides.has(side)))
    .map(({ token, side }) => ({ ...toFighter(scene, token), side }));
  const hasLineOfFire = createLineOfFireTest(scene, [...armed, ...targets]);
  const usualDefence = { value: order.defence ?? getAttackRule().usualDefence ?? 0, ownCover: 0 };

  function aim(attacker: Fighter, target: Fighter, attacks: Attack[]): AimedShot | null {
    if (!attacks.some(({ reach }) => mayBeWithin(scene, attacker, target, reach))) return null;
    const spaces = measureRange(scene, attacker, target);
    const attack = attacks.find(({ reach }) => spaces <= reach);
    if (!attack || !hasLineOfFire(attacker, target, attack.isMelee)) return null;
    const defence = findSheetDefence(target.token, attack);
    if (defence === null) return null;
    const tokens = { attacker: attacker.token, target: target.token };
    return { ...tokens, attack, spaces, defence: defence ?? usualDefence, isDefenceAssumed: !defence };
  }

  const choices = armed.map((attacker) => {
    const targetSide = getTargetSide(attacker.token);
    const own = targets.filter(({ side }) => order.targets ?? side === targetSide);
    return listChoices(attacker, own, (target, attacks) => aim(attacker, target, attacks));
  });
  const spread = spreadEvenly<Choices, Fighter>(choices, targets, {
    listTargets: (attacker) => attacker.targets,
    canAttack: (attacker, target) => !!attacker.findShot(target),
  });
  const aimed = [...spread].flatMap(([attacker, target]) => attacker.findShot(target) ?? []);
  return { aimed, idle: [...idle, ...listOneTo(armed.length - aimed.length).map(() => "noTarget" as const)] };
}

export interface AimedBlow {
  attacker: TokenDocument;
  attack: Attack;
}

/**
 * Gives each attacker the first weapon that reaches a section and can harm it. Next to it, a melee weapon comes first.
 */
export function aimVolleyAtSection(scene: Scene, order: VolleyOrder, section: Breakable): Aim<AimedBlow> {
  const { armed, idle } = armAttackers(scene, order);
  const aimed = armed.flatMap(({ token, body, placement, attacks }): AimedBlow[] => {
    const isNext = canReachBreakable(token, section);
    const isInSight = isNext || (isOnLevel(section.region, placement.level) && createSightTest(scene, token)(section));
    const spaces = isNext ? 1 : Math.max(2, countSpacesBetween(scene, body, getBodyAtPoint(scene, section)));
    const attack = attacks
      .map((other) => ({ ...other, parts: other.parts.filter(({ type }) => harmsWorks(type)) }))
      .sort((a, b) => Number(b.isMelee) - Number(a.isMelee))
      .find(({ reach, parts }) => spaces <= reach && parts.length > 0);
    if (attack && isInSight) return [{ attacker: token, attack }];
    idle.push("noTarget");
    return [];
  });
  return { aimed, idle };
}
