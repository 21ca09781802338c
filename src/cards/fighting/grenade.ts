// This card reports a grenade that may be kicked into a sump.
import * as v from "valibot";
import { listGmsAndOwners } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { listTokensById } from "../../foundry/tokens.js";
import { isSuccess } from "../../rules/dice/checks.js";
import { type Grenade, listGrenades } from "../../state/fighting/sumps.js";
import { isInPlainSight } from "../../state/seen/grenades.js";
import { formatNamesInSentence, toSeenTokenName } from "../../state/seen/names.js";
import { seesToken } from "../../state/seen/tokens.js";
import { getAudienceViewer } from "../../state/seen/viewer.js";
import type { Work } from "../../state/works/work.js";
import { RollFacts, SeenName } from "../../storage/card-values.js";
import { Id } from "../../storage/values.js";
import { submitCommand } from "../../ui/framework/submit-command.js";
import { describeAwaitedBuilders } from "../../ui/works/work-text.js";
import type { Card, CardReader, CardType } from "../card-type.js";
import type { NoteCardView } from "../note.js";
import { buildRollFacts, describeRolls, identifyRoll, ROLLS_BUTTON } from "../rolls.js";
import { getWorkSubject } from "../works/shared.js";

const GrenadeFacts = v.object({
  kind: v.literal("grenade"),
  rolls: v.array(RollFacts),
  waiting: v.array(SeenName),
  /** This is set for as long as the GM can set the grenade off from its card. */
  unexploded: v.optional(v.object({ id: Id, weapon: v.string() })),
});
type GrenadeFacts = v.InferOutput<typeof GrenadeFacts>;

function buildGrenadeCard(scene: Scene, grenade: Grenade, work: Work): Card<GrenadeFacts> {
  const { id, parts, answers, sumped } = grenade;
  const isSeenByAll = isInPlainSight(grenade) || (sumped && parts.some((part) => !part.work.hidden));
  const audience = isSeenByAll
    ? "everyone"
    : listGmsAndOwners(
        listTokensById(
          scene,
          parts.flatMap(({ request }) => request.tokens),
        ),
      );
  const viewer = getAudienceViewer(audience);
  const waiting = grenade.waiting.filter((token) => seesToken(token, viewer));
  const weapon = !grenade.exploded && parts[0]?.request.weapon;
  const facts: GrenadeFacts = {
    kind: "grenade",
    rolls: answers.map((answer) => buildRollFacts(scene, answer, viewer)),
    waiting: waiting.map((token) => toSeenTokenName(token, viewer)),
    ...(weapon && { unexploded: { id, weapon: weapon.name } }),
  };
  return {
    ...getWorkSubject(work),
    key: id,
    audience,
    facts,
    open: waiting.length > 0,
    updateOn: [answers.map(identifyRoll), waiting.map(idOf), ...(weapon ? [weapon.name] : [])],
  };
}

/**
 * A grenade that lands near several works has one card. Its subject is the first work that recorded the grenade, among
 * the works that still stand.
 */
const listGrenadeCards = (scene: Scene): Card<GrenadeFacts>[] =>
  listGrenades(scene).flatMap((grenade) =>
    grenade.parts.slice(0, 1).map(({ work }) => buildGrenadeCard(scene, grenade, work)),
  );

function drawGrenade({ rolls, waiting, unexploded }: GrenadeFacts, reader: CardReader): NoteCardView {
  const live = reader.state === "open";
  const unsumpedKey = live ? "live" : "loose";
  const waitingLine = live && describeAwaitedBuilders(formatNamesInSentence(waiting, reader.nameOf));
  return {
    icon: "explosion",
    heading: t(`Card.grenade.${rolls.some(({ check }) => isSuccess(check)) ? "sumped" : unsumpedKey}`),
    lines: [...describeRolls(rolls, reader), ...(waitingLine ? [waitingLine] : [])],
    rolls: live,
    setOff: reader.viewer.isGM &&
      !live &&
      !!unexploded && { id: unexploded.id, label: t("Card.grenade.setOff", unexploded) },
  };
}

export const grenadeCard: CardType<GrenadeFacts> = {
  schema: GrenadeFacts,
  template: "note",
  list: listGrenadeCards,
  draw: drawGrenade,
  buttons: {
    ...ROLLS_BUTTON,
    setOff: ({ scene, id = "" }) => submitCommand(scene, "setOffGrenade", { grenade: id }),
  },
};
