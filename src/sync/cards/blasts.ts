import { insiders } from "../../foundry/audience.js";
import { idOf } from "../../foundry/ids.js";
import { tokensById } from "../../foundry/tokens.js";
import { groupBy } from "../../rules/group-by.js";
import { blastsOn } from "../../state/fighting/blasts.js";
import { seenResult } from "../../state/seen/cover.js";
import { named } from "../../state/seen/names.js";
import { viewerFor } from "../../state/seen/viewer.js";
import { workById } from "../../state/works/works.js";

import type { Caught } from "../../storage/scene-entries.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import type { Card, PastCard } from "./card.js";

/** What the cards of a scene's blasts belong to. */
export const blastsOf = (scene: Scene): string => `${idOf(scene)}:blasts`;

const cardKeyOf = ({ seenBy, who }: Caught): string => (seenBy === "owners" ? (who.token ?? "") : seenBy);

function toldOf(
  scene: Scene,
  { id, damage, penetration }: StoredBlast,
  whose: string,
  some: Caught[],
): Pick<Card, "audience" | "facts"> {
  const audience = whose === "all" ? "everyone" : insiders(tokensById(scene, [whose]));
  const viewer = viewerFor(audience);
  const caught = some.map(({ who, shelter, slot, result }) => {
    const work = slot && workById(scene, slot.work);
    return { who: named(scene, who, viewer), shelter, result: work ? seenResult(work, result, viewer) : result };
  });
  return { audience, facts: { kind: "blast", id, damage, penetration, caught } };
}

/** One for everyone. Those who are hidden, secret or in hidden works are on one for their owners or the GMs. */
export function blastCards(scene: Scene): PastCard[] {
  return blastsOn(scene).flatMap((blast) =>
    [...groupBy(blast.caught, cardKeyOf)].map(([whose, some]): PastCard => {
      const filed = {
        subject: idOf(scene),
        within: blastsOf(scene),
        key: `${blast.id}-${whose}`,
        open: false,
      } as const;
      return { ...filed, make: () => ({ ...filed, ...toldOf(scene, blast, whose, some), news: filed.key }) };
    }),
  );
}
