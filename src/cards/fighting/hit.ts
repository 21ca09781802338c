// This card reports a hit on a token in cover.
import * as v from "valibot";
import type { Audience } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { toSeenHitResult } from "../../state/seen/cover.js";
import { toSeenName } from "../../state/seen/names.js";
import { isSecretHit } from "../../state/seen/works.js";
import type { Work } from "../../state/works/work.js";
import { SeenName } from "../../storage/card-values.js";
import { Count, hitSchema } from "../../storage/values.js";
import { StoredResult } from "../../storage/works/entries.js";
import type { HitTaken } from "../../storage/works/record.js";
import { describeHit } from "../../ui/fighting/hit-text.js";
import type { CardReader, CardType, LazyCard } from "../card-type.js";
import type { NoteCardView } from "../note.js";
import { buildIncidentCard, createWorkCardLister, getPrivateAudience } from "../works/shared.js";

const HitFacts = v.object({ kind: v.literal("hit"), who: SeenName, hit: hitSchema(Count), result: StoredResult });
type HitFacts = v.InferOutput<typeof HitFacts>;

function buildHitCard(work: Work, { id, who, hit, result }: HitTaken): LazyCard<HitFacts> {
  const findAudience = (): Audience => (isSecretHit(who, work) ? getPrivateAudience(work, who) : "everyone");
  return buildIncidentCard(work, id, findAudience, (viewer) => ({
    kind: "hit",
    who: toSeenName(work.scene, who, viewer),
    hit,
    result: toSeenHitResult(work, result, viewer),
  }));
}

function drawHit({ who, hit, result }: HitFacts, { nameOf }: CardReader): NoteCardView {
  const { damage, penetration, location } = hit;
  const heading = t(`Card.hit.${location}`, { name: nameOf(who), damage, penetration });
  return { icon: "burst", heading, lines: describeHit(hit, result) };
}

export const hitCard: CardType<HitFacts> = {
  schema: HitFacts,
  template: "note",
  list: createWorkCardLister((work) =>
    work.hits.filter(({ blast, source }) => !blast && !source).map((hit) => buildHitCard(work, hit)),
  ),
  draw: drawHit,
};
