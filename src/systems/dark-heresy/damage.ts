// Cover against Dark Heresy's Apply Damage. The actor is handed bare hits, so the weapon comes from the card that has them.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import type { Hit } from "../../rules/works/hits.js";
import type { AdapterHost, Shelter } from "../adapter.js";
import { guarded, guardedAsync } from "../guard.js";
import { needElement, onHook, tokenOf, valueAt, wrapActorMethod } from "../untyped.js";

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

/** Hits that were read off a card carry their numbers as text. */
const Amount = v.pipe(
  v.union([v.string(), v.number()]),
  v.transform(Number),
  v.integer(),
  v.transform((amount) => Math.max(0, amount)),
);
const Hits = v.array(
  v.looseObject({
    amount: Amount,
    penetration: Amount,
    location: v.picklist(Object.keys(LOCATIONS)),
    weaponClass: v.optional(v.unknown()),
  }),
);
type Hits = v.InferOutput<typeof Hits>;

const Card = v.object({
  flags: v.object({ isDamageRoll: v.literal(true) }),
  damages: v.array(v.object({ total: Amount, penetration: Amount, location: v.string() })),
  /** A weapon's qualities are free text, and a psychic power has a type of attack. */
  weapon: v.object({ isMelee: v.optional(v.boolean()), special: v.fallback(v.string(), "") }),
  attackType: v.fallback(v.object({ name: v.string() }), { name: "" }),
  ownerId: v.nullish(v.string()),
  tokenId: v.nullish(v.string()),
  digInAttacker: v.nullish(v.string()),
  /** Apex Heresy alone records them. */
  targets: v.fallback(v.array(v.object({ tokenId: v.string(), sceneId: v.string() })), []),
});
type Card = v.InferOutput<typeof Card> & { id: string };

/** The cards on which this user has unticked cover, and the card whose menu they opened last. */
const leftOut = new Set<string>();
let lastOpened: string | undefined;

function damageCardOf(message: unknown): Card | undefined {
  const read = v.safeParse(Card, valueAt(message, "flags.dark-heresy.rollData"));
  return read.success ? { ...read.output, id: String(valueAt(message, "id")) } : undefined;
}

function noteOpened({ currentTarget: card }: Event): void {
  lastOpened = (card as HTMLElement).dataset.messageId;
}

function addChoice(host: AdapterHost, message: unknown, element: HTMLElement): void {
  const card = damageCardOf(message);
  // Apply Damage reads `.damage-total`; a card without it was applied as it was rolled.
  const content = element.querySelector(".damage-total")?.closest(".dark-heresy");
  if (!card || !content) return;
  element.addEventListener("contextmenu", noteOpened, { capture: true });
  if (card.weapon.isMelee || element.querySelector(".dig-in-cover-choice") || !host.seesWorks()) return;
  const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: !leftOut.has(card.id) });
  box.addEventListener("change", () => (box.checked ? leftOut.delete(card.id) : leftOut.add(card.id)));
  const label = Object.assign(document.createElement("label"), { className: "dig-in dig-in-cover-choice" });
  label.append(box, t("System.meetsCover"));
  content.after(label);
}

/** For cards that were drawn before Dig In was ready, before there were works, or over another scene. */
function addChoices(host: AdapterHost): void {
  const bare = "[data-message-id]:has(.damage-total):not(:has(.dig-in-cover-choice))";
  for (const element of document.querySelectorAll<HTMLElement>(bare)) {
    addChoice(host, game.messages.get(element.dataset.messageId ?? ""), element);
  }
}

function cardWith(hits: Hits): Card | undefined {
  const card = damageCardOf(game.messages.get(lastOpened ?? ""));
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
  if (card && (card.weapon.isMelee || leftOut.has(card.id))) return false;
  return (!!card && isJudged) || askAbout(target, shelter);
}

/** Copies, since every selected token is handed the same hits. Undefined when cover has no part in it. */
async function throughCover(host: AdapterHost, actor: Actor, given: unknown): Promise<Hits | undefined> {
  const target = targetOf(actor);
  // A vehicle is hit on a facing, which has no location to shield.
  const best = target && valueAt(actor, "type") !== "vehicle" && host.shelterOf(target);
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
  onHook("renderChatMessageHTML", "damage", (message, html) => {
    addChoice(host, message, needElement(html));
  });
  const catchUp = (): void => {
    guarded("damage", () => {
      addChoices(host);
    });
  };
  onHook("canvasReady", "damage", catchUp);
  host.onWorksChanged(catchUp);
  if (canvas.ready) catchUp();
}
