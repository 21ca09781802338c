// These functions roll a volley's dice. Nobody is shown them as 3D dice, of which there could be hundreds.
import { clamp, sum } from "../../rules/arithmetic.js";
import { isTurnedByWorks } from "../../rules/fighting/attack-rules.js";
import type { Attack, AttackOutcome } from "../../rules/fighting/attack.js";
import { groupBy } from "../../rules/group-by.js";
import type { Hit } from "../../rules/works/hits.js";
import { toWho } from "../../state/characters/identity.js";
import { getVictimVisibility } from "../../state/fighting/blasts.js";
import type { AimedBlow, AimedShot } from "../../state/fighting/volley-aim.js";
import { VolleyWear } from "../../state/fighting/volley-wear.js";
import { type Breakable, computeBlowOn } from "../../state/siege/breakables.js";
import { findWork } from "../../state/works/works.js";
import { LARGEST_STORED } from "../../storage/values.js";
import type { DamageDice, Shot, VolleyOnSection, VolleyTarget } from "../../storage/volleys.js";
import { getAttackPenalty, getAttackRule } from "../../systems/volleys.js";
import { rollOrRefuse } from "./formulas.js";

async function rollDamage({ parts }: Attack, toFormula = (formula: string): string => formula): Promise<DamageDice[]> {
  const damageDice: DamageDice[] = [];
  for (const { formula, type } of parts) damageDice.push({ ...(await rollOrRefuse(toFormula(formula), [])), type });
  return damageDice;
}

const sumDamageDice = (damageDice: DamageDice[]): number =>
  clamp(sum(damageDice.map(({ total }) => total)), 0, LARGEST_STORED);

/** Rolls the damage of an attack with this outcome. A reliable weapon's least damage has the weapon's first type. */
async function rollShotDamage(
  attack: Attack,
  outcome: AttackOutcome,
): Promise<{ damageDice: DamageDice[]; amount: number }> {
  const rule = getAttackRule();
  const { reliable = 0, parts } = attack;
  if (outcome === "miss") {
    const fixed = { formula: String(reliable), total: reliable, dice: [], type: parts[0]?.type };
    return { damageDice: reliable > 0 ? [fixed] : [], amount: reliable };
  }
  const damageDice = await rollDamage(
    attack,
    (formula) => (outcome === "critical" && rule.buildCriticalFormula?.(formula)) || formula,
  );
  return { damageDice, amount: Math.max(sumDamageDice(damageDice), reliable, rule.leastDamage ?? 0) };
}

async function rollShot(aimed: AimedShot, modifier: number, wear: VolleyWear): Promise<Shot> {
  const { attacker, attack } = aimed;
  const rule = getAttackRule();
  const cover = wear.findCover(aimed);
  const terms = { ...aimed, modifier, cover: cover ? getAttackPenalty(cover) : 0 };
  const roll = await rollOrRefuse(rule.buildFormula(terms), []);
  const outcome = rule.judge(terms, roll);
  const { damageDice, amount } = await rollShotDamage(attack, outcome);
  const hit: Hit = {
    kind: attack.isMelee ? "melee" : "ranged",
    damage: amount,
    penetration: attack.penetration ?? 0,
    location: rule.getLocation?.(roll) ?? "body",
  };
  return {
    who: toWho(attacker),
    weapon: attack.name,
    roll,
    goal: rule.getGoal(terms),
    outcome,
    damageDice,
    shelter: cover && { cover: cover.cover, concealment: cover.concealment },
    ...(cover && { slot: { work: cover.work.id, opened: cover.work.opened, place: cover.slot } }),
    ...(isTurnedByWorks(rule, terms, roll) && { isTurned: true }),
    // Ruling: a miss wears no cover, even if it does damage.
    ...(damageDice.length > 0 && { damage: { hit, result: wear.takeHit(outcome === "miss" ? null : cover, hit) } }),
  };
}

/** Rolls the shots one after another, and groups them by target. */
export async function rollShots(scene: Scene, shots: AimedShot[], modifier: number): Promise<VolleyTarget[]> {
  const wear = new VolleyWear(scene);
  const rolled: { target: TokenDocument; shot: Shot }[] = [];
  for (const aimed of shots) rolled.push({ target: aimed.target, shot: await rollShot(aimed, modifier, wear) });

  return [...groupBy(rolled, ({ target }) => target)].map(([token, own]) => {
    const works = own.flatMap(({ shot }) => findWork(scene, shot.slot?.work ?? "") ?? []);
    const seenBy = getVictimVisibility(
      token,
      works.find(({ hidden }) => hidden),
    );
    return { who: toWho(token), seenBy, shots: own.map(({ shot }) => shot) };
  });
}

/** Ruling: an attack on a section always hits. Once the section has fallen, the other attackers hold their fire. */
export async function rollBlows(section: Breakable, aimed: AimedBlow[]): Promise<VolleyOnSection> {
  const { work, key, isSecret } = section;
  const blows: VolleyOnSection["blows"] = [];
  let hpLeft = section.hp;
  for (const { attacker, attack } of aimed) {
    if (hpLeft <= 0) break;
    const damageDice = await rollDamage(attack);
    const lost = computeBlowOn(section, { damage: sumDamageDice(damageDice), penetration: attack.penetration ?? 0 });
    hpLeft -= lost;
    blows.push({ who: toWho(attacker), weapon: attack.name, damageDice, lost });
  }
  return { work: work.id, opened: work.opened, target: key, isSecret, blows };
}
