// This file applies cover to Dark Heresy's Apply Damage. The actor receives only the hits, so the weapon is looked up
// on the card that has the same hits.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import type { Hit } from "../../rules/works/hits.js";
import type { AdapterHost, Shelter } from "../adapter.js";
import { runGuardedAsync } from "../guard.js";
import { wrapMethod } from "../hooking.js";
import { readDocumentType, readPath } from "../untyped.js";
import { findTokenOnCanvas } from "../viewed-tokens.js";
import {
  Amount,
  type DamageCard,
  findLastOpenedCard,
  leavesCoverOut,
  offerCoverChoice,
  readDamageCard,
} from "./damage-cards.js";

const LOCATIONS: Record<string, Hit["location"]> = {
  "ARMOUR.HEAD": "head",
  "ARMOUR.BODY": "body",
  "ARMOUR.LEFT_ARM": "arms",
  "ARMOUR.RIGHT_ARM": "arms",
  "ARMOUR.LEFT_LEG": "legs",
  "ARMOUR.RIGHT_LEG": "legs",
};

/** Apex Heresy marks damage that nothing reduces, such as poison, with this penetration. */
const UNSTOPPABLE = 9999;

/** Dig In sets this key on a hit of its own that has been through cover already, so that cover counts once. */
export const AFTER_COVER = "digInAfterCover";

const Hits = v.array(
  v.looseObject({
    amount: Amount,
    penetration: Amount,
    location: v.picklist(Object.keys(LOCATIONS)),
    weaponClass: v.optional(v.unknown()),
  }),
);
type Hits = v.InferOutput<typeof Hits>;

/** Returns the card whose context menu this user opened last, provided that it lists exactly these hits. */
function findCardWithHits(hits: Hits): DamageCard | undefined {
  const card = findLastOpenedCard();
  const hasSameHits = card?.damages.every(({ total, penetration, location }, index) => {
    const hit = hits[index];
    return hit?.amount === total && hit.penetration === penetration && hit.location === location;
  });
  return hasSameHits && card?.damages.length === hits.length ? card : undefined;
}

/**
 * Finds the token that made a card's attack. The card's `tokenId` is a last resort, because it is whichever token was
 * selected, which need not be the roller's.
 */
function findCardAttacker(
  { ownerId, tokenId, digInAttacker }: DamageCard,
  target: TokenDocument,
): TokenDocument | undefined {
  const tokens = target.parent?.tokens.filter((token) => token.actorId === ownerId && token !== target) ?? [];
  return tokens.length === 1 ? tokens[0] : tokens.find(({ id }) => id === (digInAttacker ?? tokenId));
}

/**
 * Finds the card whose damage is being applied to the actor. Apex Heresy applies damage as it is rolled, often on the
 * GM's client, and stores the card's id on the actor while it does so.
 */
const findCardBeingApplied = (actor: Actor): DamageCard | undefined =>
  "_damageSourceMessageId" in actor
    ? readDamageCard(game.messages.get(String(actor._damageSourceMessageId)))
    : undefined;

/**
 * Finds the token that takes the damage. The card's targets are searched first, because the GM whose client applies a
 * player's damage may be viewing another scene.
 */
function findDamagedToken(actor: Actor): TokenDocument | undefined {
  const cardTargets = findCardBeingApplied(actor)?.targets.map(({ sceneId, tokenId }) =>
    game.scenes.get(sceneId)?.tokens.get(tokenId),
  );
  return cardTargets?.find((token) => token?.actor === actor) ?? findTokenOnCanvas(actor);
}

/** Asks the user whether cover applies to the hits. Closing the dialog counts as yes, which is what the rules say. */
async function askIfCoverApplies(target: TokenDocument, { cover, source }: Shelter): Promise<boolean> {
  const question = Object.assign(document.createElement("p"), { className: "dig-in" });
  question.textContent = t("System.Ask.question", { name: target.name, cover, source });
  const answer: unknown = await foundry.applications.api.DialogV2.wait({
    window: { title: t("System.Ask.title") },
    content: question.outerHTML,
    buttons: [
      { action: "cover", label: t("System.Ask.cover"), default: true },
      { action: "open", label: t("System.Ask.open") },
    ],
  });
  return answer !== "open";
}

const isBlast = ({ weapon, attackType }: DamageCard): boolean => /blast/i.test(`${weapon.special} ${attackType.name}`);

/**
 * Finds the attacker, as the origin of the hits. A wall's cover depends on where a hit comes from, and no card says
 * where a blast was centred, so a blast against a wall has no known origin.
 */
function findHitOrigin(actor: Actor, target: TokenDocument, hits: Hits, atWall: boolean): TokenDocument | undefined {
  const card = findCardWithHits(hits) ?? findCardBeingApplied(actor);
  return card && !(atWall && isBlast(card)) ? findCardAttacker(card, target) : undefined;
}

async function shouldApplyCover(
  target: TokenDocument,
  shelter: Shelter,
  hits: Hits,
  isShelterCertain: boolean,
): Promise<boolean> {
  if (hits.every(({ weaponClass, penetration }) => weaponClass === "melee" || penetration >= UNSTOPPABLE)) return false;
  const card = findCardWithHits(hits);
  if (card && (card.weapon.isMelee || leavesCoverOut(card))) return false;
  return (!!card && isShelterCertain) || askIfCoverApplies(target, shelter);
}

/**
 * Puts the hits through the target's cover and returns what is left, or undefined if cover does not apply. The results
 * are copies, because every selected token is given the same hit objects.
 */
async function applyCoverToHits(host: AdapterHost, actor: Actor, rawHits: unknown): Promise<Hits | undefined> {
  if (readPath(rawHits, `0.${AFTER_COVER}`)) return undefined;
  const target = findDamagedToken(actor);
  // A vehicle is hit on a facing rather than a body location, so cover has nothing to shield.
  const bestShelter = target && readDocumentType(actor) !== "vehicle" && host.shelterOf(target);
  if (!bestShelter) return undefined;
  const hits = v.parse(Hits, rawHits);
  const attacker = findHitOrigin(actor, target, hits, !!bestShelter.directional);
  const shelter = host.shelterOf(target, attacker);
  if (!shelter || (shelter.directional && shelter.cover === 0)) return undefined;
  if (!(await shouldApplyCover(target, shelter, hits, !!attacker || !shelter.directional))) return undefined;
  const rolledHits = findCardWithHits(hits)?.damages;
  // The hits are absorbed one at a time, because each may wear the cover that the next one meets.
  for (const [index, hit] of hits.entries()) {
    const originalHit = {
      damage: hit.amount,
      penetration: hit.penetration,
      location: LOCATIONS[hit.location] ?? "body",
    };
    const { damage, penetration } =
      (await runGuardedAsync("damage", () => host.absorb(target, originalHit, attacker))) ?? originalHit;
    // The card says which hit rolled Righteous Fury, because the system passes a burst's Fury with its first hits. The
    // system gives Fury one wound even at no damage, but a hit that the cover stopped reached nobody.
    const isStopped = damage === 0 && hit.amount > 0;
    const righteousFury = isStopped ? 0 : (rolledHits?.[index]?.righteousFury ?? hit.righteousFury);
    Object.assign(hit, { amount: damage, penetration, righteousFury });
  }
  return hits;
}

export function installDamageCover(host: AdapterHost): void {
  wrapMethod("CONFIG.Actor.documentClass.prototype.applyDamage", async function (wrapped, hits, ...rest) {
    return wrapped(
      (await runGuardedAsync("damage", () => applyCoverToHits(host, this as Actor, hits))) ?? hits,
      ...rest,
    );
  });
  offerCoverChoice(host);
}
