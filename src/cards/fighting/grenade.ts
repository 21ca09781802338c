// This card reports a grenade that may be kicked into a sump.
import * as v from "valibot";
import { insiders } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { tokensById } from "../../foundry/tokens.js";
import { succeeds } from "../../rules/dice/checks.js";
import { type Grenade, grenadesOn } from "../../state/fighting/sumps.js";
import { isInPlainSight } from "../../state/seen/hazards.js";
import { namedToken, namesWithin } from "../../state/seen/names.js";
import { seesToken } from "../../state/seen/tokens.js";
import { viewerFor } from "../../state/seen/viewer.js";
import type { Work } from "../../state/works/work.js";
import { Named, Rolled } from "../../storage/card-values.js";
import { waitingText } from "../../ui/works/work-text.js";
import type { Card, CardType, Reader } from "../card-type.js";
import type { NoteCardView } from "../note.js";
import { describeRolls, factsOfRoll, ROLLS_BUTTON } from "../rolls.js";
import { subjectOfWork } from "../works/shared.js";

const GrenadeFacts = v.object({ kind: v.literal("grenade"), rolls: v.array(Rolled), waiting: v.array(Named) });
type GrenadeFacts = v.InferOutput<typeof GrenadeFacts>;

function buildGrenadeCard(scene: Scene, grenade: Grenade, work: Work): Card<GrenadeFacts> {
  const { id, parts, answers, sumped } = grenade;
  const isSeenByAll = isInPlainSight(grenade) || (sumped && parts.some((part) => !part.work.hidden));
  const audience = isSeenByAll
    ? "everyone"
    : insiders(
        tokensById(
          scene,
          parts.flatMap(({ request }) => request.tokens),
        ),
      );
  const viewer = viewerFor(audience);
  const waiting = grenade.waiting.filter((token) => seesToken(token, viewer));
  const facts: GrenadeFacts = {
    kind: "grenade",
    rolls: answers.map((answer) => factsOfRoll(scene, answer, viewer)),
    waiting: waiting.map((token) => namedToken(token, viewer)),
  };
  return {
    ...subjectOfWork(work),
    key: id,
    audience,
    facts,
    open: waiting.length > 0,
    updateOn: [answers.map(idOf), waiting.map(idOf)],
  };
}

/**
 * A grenade that lands near several works has one card. Its subject is the first work that recorded the grenade, among
 * the works that still stand.
 */
const listGrenadeCards = (scene: Scene): Card<GrenadeFacts>[] =>
  grenadesOn(scene).flatMap((grenade) =>
    grenade.parts.slice(0, 1).map(({ work }) => buildGrenadeCard(scene, grenade, work)),
  );

function drawGrenade({ rolls, waiting }: GrenadeFacts, reader: Reader): NoteCardView {
  const live = reader.state === "open";
  const unsumpedKey = live ? "live" : "loose";
  const waitingLine = live && waitingText(namesWithin(waiting, reader.nameOf));
  return {
    icon: "explosion",
    heading: t(`Card.grenade.${rolls.some(({ check }) => succeeds(check)) ? "sumped" : unsumpedKey}`),
    lines: [...describeRolls(rolls, reader), ...(waitingLine ? [waitingLine] : [])],
    rolls: live,
  };
}

export const grenadeCard: CardType<GrenadeFacts> = {
  schema: GrenadeFacts,
  template: "note",
  list: listGrenadeCards,
  draw: drawGrenade,
  buttons: ROLLS_BUTTON,
};
