// This card reports an attempt to force a barricade.
import * as v from "valibot";
import type { Audience } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { isSuccess } from "../../rules/dice/checks.js";
import type { Work } from "../../state/works/work.js";
import { RollFacts } from "../../storage/card-values.js";
import type { Breach } from "../../storage/works/record.js";
import type { CardReader, CardType, LazyCard } from "../card-type.js";
import type { NoteCardView } from "../note.js";
import { buildRollFacts, describeRolls } from "../rolls.js";
import { buildIncidentCard, createWorkCardLister, getPrivateAudience } from "../works/shared.js";

const BreachFacts = v.object({ kind: v.literal("breach"), roll: RollFacts });
type BreachFacts = v.InferOutput<typeof BreachFacts>;

function buildBreachCard(work: Work, breach: Breach): LazyCard<BreachFacts> {
  const { id, who, check } = breach;
  const isSecret = work.hidden || (who.hidden && !isSuccess(check));
  const findAudience = (): Audience => (isSecret ? getPrivateAudience(work, who) : "everyone");
  return buildIncidentCard(work, id, findAudience, (viewer) => ({
    kind: "breach",
    roll: buildRollFacts(work.scene, breach, viewer),
  }));
}

function drawBreach({ roll }: BreachFacts, reader: CardReader): NoteCardView {
  const heading = t(isSuccess(roll.check) ? "Card.breached" : "Card.notBreached", { name: reader.nameOf(roll.who) });
  return { icon: "hammer", heading, lines: describeRolls([roll], reader) };
}

export const breachCard: CardType<BreachFacts> = {
  schema: BreachFacts,
  template: "note",
  list: createWorkCardLister((work) => work.breaches.map((breach) => buildBreachCard(work, breach))),
  draw: drawBreach,
};
