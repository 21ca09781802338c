// This card reports a hit on a token in cover.
import * as v from "valibot";
import type { Audience } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { seenResult } from "../../state/seen/cover.js";
import { named } from "../../state/seen/names.js";
import type { Work } from "../../state/works/work.js";
import { Named } from "../../storage/card-values.js";
import { Count, hitSchema } from "../../storage/values.js";
import { StoredResult } from "../../storage/works/entries.js";
import type { HitTaken } from "../../storage/works/record.js";
import { hitText } from "../../ui/fighting/hit-text.js";
import type { CardType, LazyCard, Reader } from "../card-type.js";
import type { NoteCardView } from "../note.js";
import { gmsAndOwners, incidentCard, listForEachWork } from "../works/shared.js";

const HitFacts = v.object({ kind: v.literal("hit"), who: Named, hit: hitSchema(Count), result: StoredResult });
type HitFacts = v.InferOutput<typeof HitFacts>;

function listHit(work: Work, { id, who, hit, result }: HitTaken): LazyCard<HitFacts> {
  const findAudience = (): Audience => (who.hidden || work.hidden ? gmsAndOwners(work, who) : "everyone");
  return incidentCard(work, id, findAudience, (viewer) => ({
    kind: "hit",
    who: named(work.scene, who, viewer),
    hit,
    result: seenResult(work, result, viewer),
  }));
}

function drawHit({ who, hit, result }: HitFacts, { nameOf }: Reader): NoteCardView {
  const { damage, penetration, location } = hit;
  const heading = t(`Card.hit.${location}`, { name: nameOf(who), damage, penetration });
  return { icon: "burst", heading, lines: hitText(hit, result) };
}

export const hitCard: CardType<HitFacts> = {
  schema: HitFacts,
  template: "note",
  list: listForEachWork((work) => work.hits.filter(({ blast }) => !blast).map((hit) => listHit(work, hit))),
  draw: drawHit,
};
