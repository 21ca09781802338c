// The cards that tell what happened at a work: a hit, a breach, a trap, a grenade.
import type { Who } from "../../../storage/requests.js";
import { succeeds } from "../../../rules/index.js";
import { system } from "../../../systems/system.js";
import type { Card } from "../../../sync/chat.js";
import { template } from "../../../foundry/module.js";
import { list, t } from "../../../foundry/i18n.js";
import { isHidden, nameOf, tokensById } from "../../../foundry/tokens.js";
import { isPublic, type Work } from "../../../state/works/works.js";
import { hitText } from "./hit-text.js";
import { checkText } from "../../rolls/roll-form.js";

/** A note never names its work, so that one about a visible token can be shown to those who do not know the work. */
export function noteCards(work: Work): Card[] {
  const note = (key: string, secret: boolean, icon: string, heading: string, lines: string[], rolls = false): Card => ({
    subject: work.id,
    key,
    secret,
    template: template("cards/note"),
    context: { icon, heading, lines, rolls },
  });
  const hidden = (who: Who): boolean => isHidden(work.scene, who);

  const hits = work.hits.map(({ id, who, hit, result }) => {
    const heading = t("Card.hit", {
      name: who.name,
      damage: hit.damage,
      penetration: hit.penetration,
      location: t(`Location.${hit.location}`),
    });
    const secret = hidden(who) || work.hidden;
    return note(id, secret, "burst", heading, hitText({ hit, result }, secret || isPublic(work)));
  });
  const breaches = work.breaches.map(({ id, who, skill, check }) => {
    const heading = t(succeeds(check) ? "Card.breached" : "Card.notBreached", { name: who.name });
    return note(id, hidden(who) || work.hidden, "hammer", heading, [
      t("Card.rolled", { name: who.name, skill: t(`Skill.${skill}`), result: checkText(check) }),
    ]);
  });
  const requests = [...work.requests.values()].flatMap(({ id, kind, answers, waiting }) => {
    const passed = answers.some(({ check }) => succeeds(check));
    const [first] = answers;
    // The trap's test stays secret: only what everyone would see is told.
    if (kind === "trap" && first)
      return note(
        id,
        hidden(first.who),
        "bomb",
        t(passed ? "Card.trapNoticed" : "Card.trapSprung", { name: first.who.name }),
        [t(passed ? "Card.trapMarked" : "Card.trapBlast")],
      );
    const awaited = tokensById(work.scene, waiting);
    // A test that cannot roll itself waits for the GM, who may have closed its window.
    const unrated =
      kind === "trap" && awaited.find((token) => system.skill(token.actor, "awareness", token).total === undefined);
    if (unrated) return note(id, true, "bomb", t("Card.trapAwaits", { name: unrated.name }), [], true);
    if (kind !== "grenade") return [];
    const secret = work.hidden || (!isPublic(work) && !passed);
    const rolled = answers.map(({ who, skill, check }) =>
      t("Card.rolled", { name: nameOf(work.scene, who, secret), skill, result: checkText(check) }),
    );
    const live = awaited.length > 0;
    const names = awaited.filter((token) => secret || !token.hidden).map(({ name }) => name);
    if (names.length > 0) rolled.push(t("Work.waitingFor", { names: list(names) }));
    const state = passed ? "sumped" : live ? "live" : "loose";
    return note(id, secret, "explosion", t(`Card.grenade.${state}`), rolled, live);
  });
  return [...requests, ...breaches, ...hits];
}
