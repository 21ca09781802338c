// This file computes what each target of a volley is left to suffer, after its cover and its dodge.
import { findNearest } from "../../geometry/plane.js";
import { clamp } from "../../rules/arithmetic.js";
import { isSuccess } from "../../rules/dice/checks.js";
import { DODGE_SKILLS, type DodgeSkill } from "../../rules/fighting/attack.js";
import type { Dodge, StoredVolley } from "../../storage/scene-record.js";
import type { DamageDice, Shot, VolleyTarget } from "../../storage/volleys.js";
import type { SheetHit } from "../../systems/adapter-damage.js";
import { getAttackRule } from "../../systems/volleys.js";
import { getSceneRecord } from "../scene-journal.js";
import { findAppliedStep, getDamageAfterCover } from "./blast-damage.js";

export function listVolleys(scene: Scene): StoredVolley[] {
  const { volleys, undoneVolleys } = getSceneRecord(scene);
  return volleys.filter(({ id }) => !undoneVolleys.has(id));
}

export const findVolley = (scene: Scene, id: string): StoredVolley | undefined =>
  listVolleys(scene).find((volley) => volley.id === id);

export const isPublicVolley = ({ targets, section }: StoredVolley): boolean =>
  targets.some(({ seenBy }) => seenBy === "all") || section?.isSecret === false;

/** Cover that stops some of a hit with several types of damage takes that off the first types. */
function listPartsAfterCover(damageDice: DamageDice[], damage: number): NonNullable<SheetHit["parts"]> {
  let left = damage;
  const parts = damageDice.toReversed().map(({ total, type }, index) => {
    const share = index === damageDice.length - 1 ? left : clamp(total, 0, left);
    left -= share;
    return { damage: share, type };
  });
  return parts.toReversed().filter((part) => part.damage > 0);
}

/** Returns what a shot leaves for its target's sheet, or undefined if it leaves nothing. */
function findSheetHit({ damage: dealt, damageDice }: Shot): SheetHit | undefined {
  if (!dealt) return undefined;
  const { damage, penetration } = getDamageAfterCover(dealt.hit, dealt.result);
  const parts = listPartsAfterCover(damageDice, damage);
  const hit = { damage, penetration, location: dealt.hit.location, type: parts[0]?.type, isArea: false };
  return damage > 0 ? { ...hit, ...(parts.length > 1 && { parts }) } : undefined;
}

/** Ruling: a dodge is made against the hit of which the most gets through. A parry is made against a melee hit. */
function findHitToAvoid(shots: Shot[], skill: DodgeSkill): Shot | undefined {
  const avoidable = shots.filter(
    (shot) => findSheetHit(shot) && (skill === "dodge" || shot.damage?.hit.kind === "melee"),
  );
  return findNearest(avoidable, (shot) => -(findSheetHit(shot)?.damage ?? 0));
}

export interface VolleyRow {
  token: string;
  target: VolleyTarget;
  dodge: Dodge | undefined;
  /** These hits get through, in the order in which they were made. */
  hits: SheetHit[];
  /** The token can still roll one of these skills to avoid a hit. */
  dodgeSkills: DodgeSkill[];
}

export function listVolleyRows(scene: Scene, { id, targets }: StoredVolley): VolleyRow[] {
  const dodges = getSceneRecord(scene).dodges.get(id);
  return targets.map((target) => {
    const token = target.who.token ?? "";
    const dodge = dodges?.get(token);
    const avoided = dodge && isSuccess(dodge.check) && findHitToAvoid(target.shots, dodge.skill);
    const mayDodge =
      getAttackRule().allowsDodge && !dodge && scene.tokens.has(token) && !findAppliedStep(scene, id, token);
    return {
      token,
      target,
      dodge,
      hits: target.shots.flatMap((shot) => (shot !== avoided && findSheetHit(shot)) || []),
      dodgeSkills: mayDodge ? DODGE_SKILLS.filter((skill) => findHitToAvoid(target.shots, skill)) : [],
    };
  });
}
