// A volley is stored only once all of its dice are rolled. This file adds up the wear in the meantime, so that each
// shot meets the cover that the earlier ones have left.
import * as v from "valibot";
import { readRulings } from "../../foundry/settings.js";
import { buildUncoveredResult, type Hit, resolveHitOnCover } from "../../rules/works/hits.js";
import { isWall } from "../../rules/works/plan.js";
import { computeProtection, isWornAway } from "../../rules/works/protection.js";
import { StoredResult } from "../../storage/works/entries.js";
import type { HitTaken } from "../../storage/works/record.js";
import { addHitToDamage, type Damage } from "../../storage/works/cover-damage.js";
import { combineCovers, countAblativeHitsLeft, type Cover, listCoversAgainst } from "../works/cover.js";
import { getDamageFor } from "../works/unseen-hits.js";
import type { Work } from "../works/work.js";
import { listWorks } from "../works/works.js";
import type { AimedShot } from "./volley-aim.js";

export class VolleyWear {
  /** The damage is keyed by work. Hits on hidden tokens are kept apart, because they count only for hidden tokens. */
  readonly #seen = new Map<Work, Damage>();
  readonly #whole = new Map<Work, Damage>();

  constructor(readonly scene: Scene) {}

  #getDamageSoFar({ work, hidden }: Cover): Damage {
    return (hidden ? this.#whole : this.#seen).get(work) ?? { wear: [], ablatedHits: 0 };
  }

  /** Returns nothing for a section of wall that the volley has worn away. */
  #applyWear(cover: Cover): Cover[] {
    const added = this.#getDamageSoFar(cover).wear[cover.slot] ?? 0;
    if (added === 0) return [cover];
    const { built, position, soft } = cover;
    const wear = (getDamageFor(cover.work, cover).wear[cover.slot] ?? 0) + added;
    if (isWall(built) && isWornAway(built, wear)) return [];
    return [soft ? cover : { ...cover, ...computeProtection(built, { position, wear }, readRulings()), wear }];
  }

  /** Works give no cover against a melee attack. */
  findCover({ attacker, target, attack }: AimedShot): Cover | null {
    if (attack.isMelee || attack.ignoresCover) return null;
    const covers = listCoversAgainst(this.scene, target, attacker, listWorks(this.scene));
    return combineCovers(covers.flatMap((cover) => this.#applyWear(cover)));
  }

  /** Puts a hit through a cover that `findCover` gave, and notes its wear. */
  takeHit(cover: Cover | null, hit: Hit): HitTaken["result"] {
    if (!cover || cover.soft) return buildUncoveredResult(hit);
    const { work, slot: place, hidden } = cover;
    const ablative = countAblativeHitsLeft(work, getDamageFor(work, cover)) > this.#getDamageSoFar(cover).ablatedHits;
    const result = v.parse(StoredResult, resolveHitOnCover(hit, { ...cover, ablative }, readRulings()));
    for (const damageByWork of hidden ? [this.#whole] : [this.#whole, this.#seen]) {
      const damage = damageByWork.get(work) ?? { wear: [], ablatedHits: 0 };
      damageByWork.set(work, damage);
      addHitToDamage(damage, { place, result });
    }
    return result;
  }
}
