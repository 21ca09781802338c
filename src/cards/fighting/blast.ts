// A blast's cards list the tokens that the blast caught.
import * as v from "valibot";
import { insiders } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { tokensById } from "../../foundry/tokens.js";
import { groupBy } from "../../rules/group-by.js";
import { blastsOn } from "../../state/fighting/blasts.js";
import { seenResult } from "../../state/seen/cover.js";
import { named } from "../../state/seen/names.js";
import { viewerFor } from "../../state/seen/viewer.js";
import { workById } from "../../state/works/works.js";
import { Named } from "../../storage/card-values.js";
import { type Caught, StoredShelter } from "../../storage/scene-entries.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import { Finite, Id } from "../../storage/values.js";
import { StoredResult } from "../../storage/works/entries.js";
import { caughtText } from "../../ui/fighting/hit-text.js";
import { order } from "../../ui/framework/order.js";
import type { Card, CardType, LazyCard, Reader } from "../card-type.js";

const BlastFacts = v.object({
  kind: v.literal("blast"),
  id: Id,
  damage: Finite,
  penetration: Finite,
  caught: v.array(v.object({ who: Named, shelter: v.nullable(StoredShelter), result: StoredResult })),
});
type BlastFacts = v.InferOutput<typeof BlastFacts>;

/** Returns the `within` value that all the blast cards of a scene share. */
export const blastCardGroup = (scene: Scene): string => `${idOf(scene)}:blasts`;

/** Returns who is shown this victim: "all", "gms", or the id of the token whose owners are shown it. */
const recipientOf = ({ seenBy, who }: Caught): string => (seenBy === "owners" ? (who.token ?? "") : seenBy);

function describeBlast(
  scene: Scene,
  { id, damage, penetration }: StoredBlast,
  recipient: string,
  victims: Caught[],
): Pick<Card<BlastFacts>, "audience" | "facts"> {
  const audience = recipient === "all" ? "everyone" : insiders(tokensById(scene, [recipient]));
  const viewer = viewerFor(audience);
  const caught = victims.map(({ who, shelter, slot, result }) => {
    const work = slot && workById(scene, slot.work);
    return { who: named(scene, who, viewer), shelter, result: work ? seenResult(work, result, viewer) : result };
  });
  return { audience, facts: { kind: "blast", id, damage, penetration, caught } };
}

/**
 * A blast has one public card. Tokens that are hidden, secret or in hidden works go on a card for their owners or the
 * GMs.
 */
function listBlastCards(scene: Scene): LazyCard<BlastFacts>[] {
  return blastsOn(scene).flatMap((blast) =>
    [...groupBy(blast.caught, recipientOf)].map(([recipient, victims]): LazyCard<BlastFacts> => {
      const key = `${blast.id}-${recipient}`;
      const listing = { subject: idOf(scene), within: blastCardGroup(scene), key, open: false } as const;
      return {
        ...listing,
        build: () => ({ ...listing, ...describeBlast(scene, blast, recipient, victims), updateOn: key }),
      };
    }),
  );
}

interface BlastCardView {
  heading: string;
  caught: { name: string; text: string }[];
  /** The undo button carries the blast's id. The value is false unless the viewer is a GM. */
  undo: string | false;
}

function drawBlast({ id, damage, penetration, caught }: BlastFacts, { nameOf, viewer }: Reader): BlastCardView {
  return {
    heading: t("Card.blast", { damage, penetration }),
    caught: caught.map((victim) => ({ name: nameOf(victim.who), text: caughtText(victim) })),
    undo: viewer.isGM && id,
  };
}

export const blastCard: CardType<BlastFacts> = {
  schema: BlastFacts,
  template: "blast",
  list: listBlastCards,
  draw: drawBlast,
  buttons: { undoBlast: ({ scene, id = "" }) => order(scene, "undoBlast", { blast: id }) },
};
