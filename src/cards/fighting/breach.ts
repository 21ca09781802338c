// This card reports an attempt to force a barricade.
import * as v from "valibot";
import type { Audience } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { succeeds } from "../../rules/dice/checks.js";
import type { Work } from "../../state/works/work.js";
import { Rolled } from "../../storage/card-values.js";
import type { Breach } from "../../storage/works/record.js";
import type { CardType, LazyCard, Reader } from "../card-type.js";
import type { NoteCardView } from "../note.js";
import { describeRolls, factsOfRoll } from "../rolls.js";
import { gmsAndOwners, incidentCard, listForEachWork } from "../works/shared.js";

const BreachFacts = v.object({ kind: v.literal("breach"), roll: Rolled });
type BreachFacts = v.InferOutput<typeof BreachFacts>;

function listBreach(work: Work, breach: Breach): LazyCard<BreachFacts> {
  const { id, who, check } = breach;
  const isSecret = work.hidden || (who.hidden && !succeeds(check));
  const findAudience = (): Audience => (isSecret ? gmsAndOwners(work, who) : "everyone");
  return incidentCard(work, id, findAudience, (viewer) => ({
    kind: "breach",
    roll: factsOfRoll(work.scene, breach, viewer),
  }));
}

function drawBreach({ roll }: BreachFacts, reader: Reader): NoteCardView {
  const heading = t(succeeds(roll.check) ? "Card.breached" : "Card.notBreached", { name: reader.nameOf(roll.who) });
  return { icon: "hammer", heading, lines: describeRolls([roll], reader) };
}

export const breachCard: CardType<BreachFacts> = {
  schema: BreachFacts,
  template: "note",
  list: listForEachWork((work) => work.breaches.map((breach) => listBreach(work, breach))),
  draw: drawBreach,
};
