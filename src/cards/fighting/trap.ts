// This card reports that a token came upon a trap, a mine or a pit. One that goes off has the card of its blast
// instead.
import * as v from "valibot";
import { type Audience, listGmsAndOwners } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { listTokensById } from "../../foundry/tokens.js";
import { isSuccess } from "../../rules/dice/checks.js";
import { toSeenName, toSeenTokenName } from "../../state/seen/names.js";
import { ANY_GM, type Viewer } from "../../state/seen/viewer.js";
import { getTrapKind } from "../../state/works/hazards.js";
import { listDueTrapTests, type TrapTest } from "../../state/works/trap-tests.js";
import type { Work } from "../../state/works/work.js";
import { RollFacts, SeenName } from "../../storage/card-values.js";
import { listRequestsOfKind, type TrapRequest } from "../../storage/works/record.js";
import { system } from "../../systems/system.js";
import { TRAP_ICONS } from "../../ui/works/work-text.js";
import type { Card, CardReader, CardType, ListedCard } from "../card-type.js";
import type { NoteCardView } from "../note.js";
import { buildRollFacts, describeRolls, ROLLS_BUTTON } from "../rolls.js";
import { buildIncidentCard, createWorkCardLister, getWorkSubject } from "../works/shared.js";

const TrapFacts = v.object({
  kind: v.literal("trap"),
  who: SeenName,
  roll: v.optional(RollFacts),
  mine: v.optional(v.boolean()),
  pit: v.optional(v.boolean()),
});
type TrapFacts = v.InferOutput<typeof TrapFacts>;

function listResultCards(work: Work, { id, answers: [answer], explosion }: TrapRequest): ListedCard<TrapFacts>[] {
  if (!answer || explosion) return [];
  const { scene } = work;
  const findAudience = (): Audience => (answer.who.hidden && isSuccess(answer.check) ? listGmsAndOwners() : "everyone");
  const buildFacts = (viewer: Viewer): TrapFacts => ({
    kind: "trap",
    who: toSeenName(scene, answer.who, viewer),
    roll: { ...buildRollFacts(scene, answer, viewer), seenBy: "gms" },
    ...(getTrapKind(work) === "mine" && { mine: true }),
    ...(getTrapKind(work) === "pit" && { pit: true }),
  });
  return [buildIncidentCard(work, id, findAudience, buildFacts)];
}

const listSceneResultCards = createWorkCardLister((work) =>
  listRequestsOfKind(work, "trap").flatMap((request) => listResultCards(work, request)),
);

/**
 * A test that cannot be rolled automatically waits for the GM. It gets a card because the GM may have closed the roll's
 * prompt.
 */
const listWaitingCards = ({ work, request }: TrapTest): Card<TrapFacts>[] =>
  listTokensById(work.scene, request.waiting)
    .filter((token) => system.skill(token.actor, "awareness", token).total === undefined)
    .map((token) => ({
      ...getWorkSubject(work),
      key: `${request.id}-due`,
      audience: listGmsAndOwners(),
      facts: { kind: "trap", who: toSeenTokenName(token, ANY_GM) },
      open: true,
    }));

function drawTrap({ who, roll, mine, pit }: TrapFacts, reader: CardReader): NoteCardView {
  const name = reader.nameOf(who);
  if (!roll) return { icon: "bomb", heading: t("Card.trapAwaits", { name }), lines: [], rolls: true };
  const noticed = isSuccess(roll.check);
  const explosive = mine ? "mine" : "trap";
  const kind = pit ? "pit" : explosive;
  return {
    icon: TRAP_ICONS[kind],
    heading: t(noticed ? `Card.${kind}Noticed` : `Card.${kind}Sprung`, { name }),
    lines: [...(noticed ? [t("Card.trapMarked")] : []), ...describeRolls([roll], reader)],
  };
}

export const trapCard: CardType<TrapFacts> = {
  schema: TrapFacts,
  template: "note",
  list: (scene) => [...listSceneResultCards(scene), ...listDueTrapTests(scene).flatMap(listWaitingCards)],
  draw: drawTrap,
  buttons: ROLLS_BUTTON,
  onlyAsks: ({ roll }) => !roll,
};
