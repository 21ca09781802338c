// The cards that tell what happened at a work: a hit, a breach, a trap, a grenade. None names its work, so that one
// about a visible token can be shown to those who do not know the work.
import { list, t } from "../../../foundry/i18n.js";
import { template } from "../../../foundry/module.js";
import { tokensById } from "../../../foundry/tokens.js";
import { succeeds } from "../../../rules/dice/checks.js";
import { isHidden, isPublic, nameOf } from "../../../state/visibility.js";
import type { Work } from "../../../state/works/work.js";
import type { Breach, HitTaken, WorkRequest } from "../../../storage/works/record.js";
import type { Card } from "../../../sync/chat.js";
import { system } from "../../../systems/system.js";
import { checkText } from "../../rolls/dice-text.js";
import { hitText } from "./hit-text.js";

interface NoteCardView {
  icon: string;
  heading: string;
  lines: string[];
  /** It has a button for a roll that is still wanted. */
  rolls?: boolean;
}

interface Note extends NoteCardView {
  key: string;
  secret: boolean;
}

function hitNote(work: Work, { id, who, hit, result }: HitTaken): Note {
  const { damage, penetration } = hit;
  const heading = t("Card.hit", { name: who.name, damage, penetration, location: t(`Location.${hit.location}`) });
  const secret = isHidden(work.scene, who) || work.hidden;
  return { key: id, secret, icon: "burst", heading, lines: hitText({ hit, result }, secret || isPublic(work)) };
}

function breachNote(work: Work, { id, who, skill, check }: Breach): Note {
  return {
    key: id,
    secret: isHidden(work.scene, who) || work.hidden,
    icon: "hammer",
    heading: t(succeeds(check) ? "Card.breached" : "Card.notBreached", { name: who.name }),
    lines: [t("Card.rolled", { name: who.name, skill: t(`Skill.${skill}`), result: checkText(check) })],
  };
}

function trapNotes({ scene }: Work, { id, answers: [answer], waiting }: WorkRequest): Note[] {
  // The trap's test stays secret: only what everyone would see is told.
  if (answer) {
    const noticed = succeeds(answer.check);
    const heading = t(noticed ? "Card.trapNoticed" : "Card.trapSprung", { name: answer.who.name });
    const lines = [t(noticed ? "Card.trapMarked" : "Card.trapBlast")];
    return [{ key: id, secret: isHidden(scene, answer.who), icon: "bomb", heading, lines }];
  }
  // A test that cannot roll itself waits for the GM, who may have closed its window.
  const unrated = tokensById(scene, waiting).find(
    (token) => system.skill(token.actor, "awareness", token).total === undefined,
  );
  if (!unrated) return [];
  return [
    {
      key: id,
      secret: true,
      icon: "bomb",
      heading: t("Card.trapAwaits", { name: unrated.name }),
      lines: [],
      rolls: true,
    },
  ];
}

function grenadeNote(work: Work, { id, answers, waiting }: WorkRequest): Note {
  const sumped = answers.some(({ check }) => succeeds(check));
  const secret = work.hidden || (!isPublic(work) && !sumped);
  const lines = answers.map(({ who, skill, check }) =>
    t("Card.rolled", { name: nameOf(work.scene, who, secret), skill, result: checkText(check) }),
  );
  const awaited = tokensById(work.scene, waiting);
  const names = awaited.filter((token) => secret || !token.hidden).map(({ name }) => name);
  if (names.length > 0) lines.push(t("Work.waitingFor", { names: list(names) }));
  const live = awaited.length > 0;
  const unsumped = live ? "live" : "loose";
  return {
    key: id,
    secret,
    icon: "explosion",
    heading: t(`Card.grenade.${sumped ? "sumped" : unsumped}`),
    lines,
    rolls: live,
  };
}

export function noteCards(work: Work): Card[] {
  const notes = [
    ...[...work.requests.values()].flatMap((request) => {
      if (request.kind === "call") return [];
      return request.kind === "trap" ? trapNotes(work, request) : [grenadeNote(work, request)];
    }),
    ...work.breaches.map((breach) => breachNote(work, breach)),
    ...work.hits.map((hit) => hitNote(work, hit)),
  ];
  return notes.map(({ key, secret, icon, heading, lines, rolls = false }) => ({
    subject: work.id,
    key,
    secret,
    template: template("cards/note"),
    context: { icon, heading, lines, rolls },
  }));
}
