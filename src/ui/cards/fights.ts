import { t } from "../../foundry/i18n.js";
import { succeeds } from "../../rules/dice/checks.js";
import { namesWithin } from "../../state/seen/names.js";
import type { FactsOf, Rolled } from "../../storage/cards.js";
import { caughtText, hitText } from "../fighting/hit-text.js";
import { checkText, skillText } from "../rolls/dice-text.js";
import { waitingText } from "../works/work-text.js";
import type { Drawing, Reader } from "./reader.js";

interface NoteCardView {
  icon: string;
  heading: string;
  lines: string[];
  /** It has a button for a roll that is still wanted. */
  rolls?: boolean;
}

const note = (view: NoteCardView): Drawing => ({ card: "note", view });

const diceLines = (rolls: Rolled[], reader: Reader): string[] =>
  rolls
    .filter((roll) => reader.seesDice(roll))
    .map(({ who, skill, check }) =>
      t("Card.rolled", { name: reader.nameOf(who), skill: skillText(skill), result: checkText(check) }),
    );

export function drawHit({ who, hit, result }: FactsOf<"hit">, { nameOf }: Reader): Drawing {
  const { damage, penetration, location } = hit;
  const heading = t(`Card.hit.${location}`, { name: nameOf(who), damage, penetration });
  return note({ icon: "burst", heading, lines: hitText(hit, result) });
}

export function drawBreach({ roll }: FactsOf<"breach">, reader: Reader): Drawing {
  const heading = t(succeeds(roll.check) ? "Card.breached" : "Card.notBreached", { name: reader.nameOf(roll.who) });
  return note({ icon: "hammer", heading, lines: diceLines([roll], reader) });
}

interface BlastCardView {
  heading: string;
  caught: { name: string; text: string }[];
  /** Its id, for a GM. */
  undo: string | false;
}

export function drawBlast({ id, damage, penetration, caught }: FactsOf<"blast">, { nameOf, viewer }: Reader): Drawing {
  const view: BlastCardView = {
    heading: t("Card.blast", { damage, penetration }),
    caught: caught.map((one) => ({ name: nameOf(one.who), text: caughtText(one) })),
    undo: viewer.isGM && id,
  };
  return { card: "blast", view };
}

export function drawTrap({ who, roll, mine }: FactsOf<"trap">, reader: Reader): Drawing {
  const name = reader.nameOf(who);
  if (!roll) return note({ icon: "bomb", heading: t("Card.trapAwaits", { name }), lines: [], rolls: true });
  const noticed = succeeds(roll.check);
  const kind = mine ? "mine" : "trap";
  return note({
    icon: "bomb",
    heading: t(noticed ? `Card.${kind}Noticed` : `Card.${kind}Sprung`, { name }),
    lines: [t(noticed ? "Card.trapMarked" : `Card.${kind}Blast`), ...diceLines([roll], reader)],
  });
}

export function drawGrenade({ rolls, waiting }: FactsOf<"grenade">, reader: Reader): Drawing {
  const live = reader.state === "open";
  const unsumped = live ? "live" : "loose";
  const awaited = live && waitingText(namesWithin(waiting, reader.nameOf));
  return note({
    icon: "explosion",
    heading: t(`Card.grenade.${rolls.some(({ check }) => succeeds(check)) ? "sumped" : unsumped}`),
    lines: [...diceLines(rolls, reader), ...(awaited ? [awaited] : [])],
    rolls: live,
  });
}
