// This card reports that a token came upon a trap or a mine.
import * as v from "valibot";
import { type Audience, insiders } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { tokensById } from "../../foundry/tokens.js";
import { succeeds } from "../../rules/dice/checks.js";
import { named, namedToken } from "../../state/seen/names.js";
import { ANY_GM, type Viewer } from "../../state/seen/viewer.js";
import { hasMines } from "../../state/works/hazards.js";
import type { Work } from "../../state/works/work.js";
import { Named, Rolled } from "../../storage/card-values.js";
import { requestsOfKind, type TrapRequest } from "../../storage/works/record.js";
import { system } from "../../systems/system.js";
import type { CardType, ListedCard, Reader } from "../card-type.js";
import type { NoteCardView } from "../note.js";
import { describeRolls, factsOfRoll, ROLLS_BUTTON } from "../rolls.js";
import { incidentCard, listForEachWork, subjectOfWork } from "../works/shared.js";

const TrapFacts = v.object({
  kind: v.literal("trap"),
  who: Named,
  roll: v.optional(Rolled),
  mine: v.optional(v.boolean()),
});
type TrapFacts = v.InferOutput<typeof TrapFacts>;

function listTrapCards(work: Work, { id, answers: [answer], waiting }: TrapRequest): ListedCard<TrapFacts>[] {
  const { scene } = work;
  if (answer) {
    const findAudience = (): Audience => (answer.who.hidden && succeeds(answer.check) ? insiders() : "everyone");
    const buildFacts = (viewer: Viewer): TrapFacts => ({
      kind: "trap",
      who: named(scene, answer.who, viewer),
      roll: { ...factsOfRoll(scene, answer, viewer), seenBy: "gms" },
      ...(hasMines(work) && { mine: true }),
    });
    return [incidentCard(work, id, findAudience, buildFacts)];
  }
  // A test that cannot be rolled automatically waits for the GM. It gets a card because the GM may have closed the
  // roll's window.
  return tokensById(scene, waiting)
    .filter((token) => system.skill(token.actor, "awareness", token).total === undefined)
    .map((token) => ({
      ...subjectOfWork(work),
      key: `${id}-due`,
      audience: insiders(),
      facts: { kind: "trap", who: namedToken(token, ANY_GM) },
      open: true,
    }));
}

function drawTrap({ who, roll, mine }: TrapFacts, reader: Reader): NoteCardView {
  const name = reader.nameOf(who);
  if (!roll) return { icon: "bomb", heading: t("Card.trapAwaits", { name }), lines: [], rolls: true };
  const noticed = succeeds(roll.check);
  const kind = mine ? "mine" : "trap";
  return {
    icon: "bomb",
    heading: t(noticed ? `Card.${kind}Noticed` : `Card.${kind}Sprung`, { name }),
    lines: [t(noticed ? "Card.trapMarked" : `Card.${kind}Blast`), ...describeRolls([roll], reader)],
  };
}

export const trapCard: CardType<TrapFacts> = {
  schema: TrapFacts,
  template: "note",
  list: listForEachWork((work) => requestsOfKind(work, "trap").flatMap((request) => listTrapCards(work, request))),
  draw: drawTrap,
  buttons: ROLLS_BUTTON,
  onlyAsks: ({ roll }) => !roll,
};
