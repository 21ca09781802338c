// Cover against Dark Heresy's Apply Damage. The actor is handed bare hits, so the weapon comes from the card that has them.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import type { Hit } from "../../rules/works/hits.js";
import type { AdapterHost, Shelter } from "../adapter.js";
import { guardedAsync } from "../guard.js";
import { typeOf, wrapActorMethod } from "../untyped.js";
import { tokenOf } from "../viewed-tokens.js";
import { Amount, damageCardOf, lastOpenedCard, leavesCoverOut, offerCoverChoice, type Card } from "./damage-cards.js";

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

const Hits = v.array(
  v.looseObject({
    amount: Amount,
    penetration: Amount,
    location: v.picklist(Object.keys(LOCATIONS)),
    weaponClass: v.optional(v.unknown()),
  }),
);
type Hits = v.InferOutput<typeof Hits>;

/** The card whose menu this user opened last, if these are its hits. */
function cardWith(hits: Hits): Card | undefined {
  const card = lastOpenedCard();
  const same = card?.damages.every(({ total, penetration, location }, index) => {
    const hit = hits[index];
    return hit?.amount === total && hit.penetration === penetration && hit.location === location;
  });
  return same && card?.damages.length === hits.length ? card : undefined;
}

/** A card's `tokenId` is whichever token was selected, which need not be the roller's. */
function attackerOf({ ownerId, tokenId, digInAttacker }: Card, target: TokenDocument): TokenDocument | undefined {
  const tokens = target.parent?.tokens.filter((token) => token.actorId === ownerId && token !== target) ?? [];
  return tokens.length === 1 ? tokens[0] : tokens.find(({ id }) => id === (digInAttacker ?? tokenId));
}

/** Apex Heresy applies damage as it is rolled, often on the GM's client, and names its card on the actor meanwhile. */
const cardApplying = (actor: Actor): Card | undefined =>
  "_damageSourceMessageId" in actor ? damageCardOf(game.messages.get(String(actor._damageSourceMessageId))) : undefined;

/** The GM who is handed a player's damage may be looking at another scene. */
function targetOf(actor: Actor): TokenDocument | undefined {
  const named = cardApplying(actor)?.targets.map(({ sceneId, tokenId }) =>
    game.scenes.get(sceneId)?.tokens.get(tokenId),
  );
  return named?.find((token) => token?.actor === actor) ?? tokenOf(actor);
}

/** Closing the question leaves the cover in, as the rules have it. */
async function askAbout(target: TokenDocument, { cover, source }: Shelter): Promise<boolean> {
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

const isBlast = ({ weapon, attackType }: Card): boolean => /blast/i.test(`${weapon.special} ${attackType.name}`);

/** A wall is judged from where the hit comes. No card says where a blast was centred, so for a wall its attacker is no help. */
function originOf(actor: Actor, target: TokenDocument, hits: Hits, atWall: boolean): TokenDocument | undefined {
  const card = cardWith(hits) ?? cardApplying(actor);
  return card && !(atWall && isBlast(card)) ? attackerOf(card, target) : undefined;
}

async function meetsCover(target: TokenDocument, shelter: Shelter, hits: Hits, isJudged: boolean): Promise<boolean> {
  if (hits.every(({ weaponClass, penetration }) => weaponClass === "melee" || penetration >= UNSTOPPABLE)) return false;
  const card = cardWith(hits);
  if (card && (card.weapon.isMelee || leavesCoverOut(card))) return false;
  return (!!card && isJudged) || askAbout(target, shelter);
}

/** Copies, since every selected token is handed the same hits. Undefined when cover has no part in it. */
async function throughCover(host: AdapterHost, actor: Actor, given: unknown): Promise<Hits | undefined> {
  const target = targetOf(actor);
  // A vehicle is hit on a facing, which has no location to shield.
  const best = target && typeOf(actor) !== "vehicle" && host.shelterOf(target);
  if (!best) return undefined;
  const hits = v.parse(Hits, given);
  const attacker = originOf(actor, target, hits, !!best.directional);
  const shelter = host.shelterOf(target, attacker);
  if (!shelter || (shelter.directional && shelter.cover === 0)) return undefined;
  if (!(await meetsCover(target, shelter, hits, !!attacker || !shelter.directional))) return undefined;
  // One by one: each may wear the cover that the next one meets.
  for (const hit of hits) {
    const plain = { damage: hit.amount, penetration: hit.penetration, location: LOCATIONS[hit.location] ?? "body" };
    const { damage, penetration } = (await guardedAsync("damage", () => host.absorb(target, plain, attacker))) ?? plain;
    Object.assign(hit, { amount: damage, penetration });
  }
  return hits;
}

export function coverDamage(host: AdapterHost): void {
  wrapActorMethod("applyDamage", async function (wrapped, hits, ...rest) {
    return wrapped((await guardedAsync("damage", () => throughCover(host, this, hits))) ?? hits, ...rest);
  });
  offerCoverChoice(host);
}
