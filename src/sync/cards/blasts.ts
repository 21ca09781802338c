import { insiders } from "../../foundry/audience.js";
import { idOf } from "../../foundry/ids.js";
import { tokensById } from "../../foundry/tokens.js";
import { groupBy } from "../../rules/group-by.js";
import { blastsOn } from "../../state/fighting/blasts.js";
import { seenResult } from "../../state/seen/cover.js";
import { named } from "../../state/seen/names.js";
import { viewerFor } from "../../state/seen/viewer.js";
import { workById } from "../../state/works/works.js";
import type { Facts } from "../../storage/cards.js";
import type { Caught } from "../../storage/scene-entries.js";
import type { Card } from "./card.js";

/** What the cards of a scene's blasts belong to. */
export const blastsOf = (scene: Scene): string => `${idOf(scene)}:blasts`;

const cardKeyOf = ({ seenBy, who }: Caught): string => (seenBy === "owners" ? (who.token ?? "") : seenBy);

/** One for everyone. Those who are hidden, secret or in hidden works are on one for their owners or the GMs. */
export function blastCards(scene: Scene): Card[] {
  return blastsOn(scene).flatMap(({ id, damage, penetration, caught: all }) =>
    [...groupBy(all, cardKeyOf)].map(([whose, some]): Card => {
      const audience = whose === "all" ? "everyone" : insiders(tokensById(scene, [whose]));
      const viewer = viewerFor(audience);
      const caught = some.map(({ who, shelter, slot, result }) => {
        const work = slot && workById(scene, slot.work);
        return { who: named(scene, who, viewer), shelter, result: work ? seenResult(work, result, viewer) : result };
      });
      const key = `${id}-${whose}`;
      const facts: Facts = { kind: "blast", id, damage, penetration, caught };
      return { subject: idOf(scene), within: blastsOf(scene), key, audience, facts, open: false, news: key };
    }),
  );
}
