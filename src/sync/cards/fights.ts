// The cards that tell what happened at a work: a hit, a breach, a trap, a grenade. None names its work. What changes the
// map for everyone is told to everyone, so that no missing card points to a hidden token.
import { type Audience, insiders } from "../../foundry/audience.js";
import { idOf } from "../../foundry/ids.js";
import { tokensById } from "../../foundry/tokens.js";
import { succeeds } from "../../rules/dice/checks.js";
import { type Grenade, grenadesOn } from "../../state/fighting/sumps.js";
import { seenResult } from "../../state/seen/cover.js";
import { isInPlainSight } from "../../state/seen/hazards.js";
import { diceSeenBy, named, namedToken } from "../../state/seen/names.js";
import { seesToken } from "../../state/seen/tokens.js";
import { ANY_GM, type Viewer, viewerFor } from "../../state/seen/viewer.js";
import { hasMines } from "../../state/works/hazards.js";
import type { Work } from "../../state/works/work.js";
import type { Facts, Rolled } from "../../storage/cards.js";
import type { Answer, Who } from "../../storage/requests.js";
import { type Breach, type HitTaken, requestsOfKind, type TrapRequest } from "../../storage/works/record.js";
import { system } from "../../systems/system.js";
import type { Card, ListedCard, PastCard } from "./card.js";
import { filedUnder } from "./works.js";

function history(work: Work, key: string, audienceFor: () => Audience, factsFor: (viewer: Viewer) => Facts): PastCard {
  const filed = { ...filedUnder(work), key, open: false } as const;
  const make = (audience = audienceFor()): Card => ({
    ...filed,
    audience,
    facts: factsFor(viewerFor(audience)),
    news: key,
  });
  return { ...filed, make };
}

const ownersOf = ({ scene }: Work, { token }: Who): Audience => insiders(tokensById(scene, [token ?? ""]));

export function rolled(
  scene: Scene,
  { who, skill, check }: Pick<Answer, "who" | "skill" | "check">,
  viewer: Viewer,
): Rolled {
  return { who: named(scene, who, viewer), skill, check, seenBy: diceSeenBy(who) };
}

function hitCard(work: Work, { id, who, hit, result }: HitTaken): PastCard {
  const audience = (): Audience => (who.hidden || work.hidden ? ownersOf(work, who) : "everyone");
  return history(work, id, audience, (viewer) => ({
    kind: "hit",
    who: named(work.scene, who, viewer),
    hit,
    result: seenResult(work, result, viewer),
  }));
}

function breachCard(work: Work, breach: Breach): PastCard {
  const { id, who, check } = breach;
  const unseen = work.hidden || (who.hidden && !succeeds(check));
  const audience = (): Audience => (unseen ? ownersOf(work, who) : "everyone");
  return history(work, id, audience, (viewer) => ({
    kind: "breach",
    roll: rolled(work.scene, breach, viewer),
  }));
}

function trapCards(work: Work, { id, answers: [answer], waiting }: TrapRequest): ListedCard[] {
  const { scene } = work;
  if (answer) {
    const audience = (): Audience => (answer.who.hidden && succeeds(answer.check) ? insiders() : "everyone");
    const factsFor = (viewer: Viewer): Facts => ({
      kind: "trap",
      who: named(scene, answer.who, viewer),
      roll: { ...rolled(scene, answer, viewer), seenBy: "gms" },
      ...(hasMines(work) && { mine: true }),
    });
    return [history(work, id, audience, factsFor)];
  }
  // A test that cannot roll itself waits for the GM, who may have closed its window.
  return tokensById(scene, waiting)
    .filter((token) => system.skill(token.actor, "awareness", token).total === undefined)
    .map((token) => ({
      ...filedUnder(work),
      key: `${id}-due`,
      audience: insiders(),
      facts: { kind: "trap", who: namedToken(token, ANY_GM) },
      open: true,
    }));
}

export const fightCards = (work: Work): ListedCard[] => [
  ...requestsOfKind(work, "trap").flatMap((request) => trapCards(work, request)),
  ...work.breaches.map((breach) => breachCard(work, breach)),
  ...work.hits.filter(({ blast }) => !blast).map((hit) => hitCard(work, hit)),
];

function grenadeCard(scene: Scene, grenade: Grenade, work: Work): Card {
  const { id, parts, answers, sumped } = grenade;
  const seen = isInPlainSight(grenade) || (sumped && parts.some((part) => !part.work.hidden));
  const audience = seen
    ? "everyone"
    : insiders(
        tokensById(
          scene,
          parts.flatMap(({ request }) => request.tokens),
        ),
      );
  const viewer = viewerFor(audience);
  const waiting = grenade.waiting.filter((token) => seesToken(token, viewer));
  const facts: Facts = {
    kind: "grenade",
    rolls: answers.map((answer) => rolled(scene, answer, viewer)),
    waiting: waiting.map((token) => namedToken(token, viewer)),
  };
  return {
    ...filedUnder(work),
    key: id,
    audience,
    facts,
    open: waiting.length > 0,
    news: [answers.map(idOf), waiting.map(idOf)],
  };
}

/** A grenade that lies by several works is filed under the first to be told of it, of those that still stand. */
export const grenadeCards = (scene: Scene): Card[] =>
  grenadesOn(scene).flatMap((grenade) =>
    grenade.parts.slice(0, 1).map(({ work }) => grenadeCard(scene, grenade, work)),
  );
