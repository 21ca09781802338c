// A blast's cards list the tokens that the blast caught.
import * as v from "valibot";
import { listGmsAndOwners } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { listTokensById } from "../../foundry/tokens.js";
import { groupBy } from "../../rules/group-by.js";
import { getBlastHitId, listBlasts } from "../../state/fighting/blasts.js";
import { toSeenHitResult } from "../../state/seen/cover.js";
import { toSeenName } from "../../state/seen/names.js";
import { getAudienceViewer } from "../../state/seen/viewer.js";
import { findWork } from "../../state/works/works.js";
import { SeenName } from "../../storage/card-values.js";
import { type BlastVictim, StoredShelter } from "../../storage/scene-entries.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import { Finite, Id } from "../../storage/values.js";
import { StoredResult } from "../../storage/works/entries.js";
import { describeCaughtToken } from "../../ui/fighting/hit-text.js";
import { submitCommand } from "../../ui/framework/submit-command.js";
import type { Card, CardReader, CardType, ListedCard } from "../card-type.js";

const BlastFacts = v.object({
  kind: v.literal("blast"),
  id: Id,
  damage: Finite,
  penetration: Finite,
  caught: v.array(v.object({ who: SeenName, shelter: v.nullable(StoredShelter), result: StoredResult })),
});
type BlastFacts = v.InferOutput<typeof BlastFacts>;

/** Returns the `within` value that all the blast cards of a scene share. */
export const getBlastCardGroup = (scene: Scene): string => `${idOf(scene)}:blasts`;

/** Returns who is shown this victim: "all", "gms", or the id of the token whose owners are shown it. */
const getRecipient = ({ seenBy, who }: BlastVictim): string => (seenBy === "owners" ? (who.token ?? "") : seenBy);

function buildBlastContent(
  scene: Scene,
  { id, damage, penetration }: StoredBlast,
  recipient: string,
  victims: BlastVictim[],
): Pick<Card<BlastFacts>, "audience" | "facts"> {
  const audience = recipient === "all" ? "everyone" : listGmsAndOwners(listTokensById(scene, [recipient]));
  const viewer = getAudienceViewer(audience);
  const caught = victims.map(({ who, shelter, slot, result }) => {
    const work = slot && findWork(scene, slot.work);
    return {
      who: toSeenName(scene, who, viewer),
      shelter,
      result: work ? toSeenHitResult(work, result, viewer) : result,
    };
  });
  return { audience, facts: { kind: "blast", id, damage, penetration, caught } };
}

/** Lists a blast's victims, without those whose hit the GM has undone on their work's page. */
const listRemainingVictims = (scene: Scene, { id, caught }: StoredBlast): BlastVictim[] =>
  caught.filter(({ slot }, index) => {
    const struckHits = slot && findWork(scene, slot.work)?.struckHits;
    return !struckHits?.size || !struckHits.has(getBlastHitId(id, index));
  });

/**
 * A blast has one public card. Tokens that are hidden, secret or in hidden works go on a card for their owners or the
 * GMs.
 */
function listBlastCards(scene: Scene): ListedCard<BlastFacts>[] {
  return listBlasts(scene).flatMap((blast) =>
    [...groupBy(listRemainingVictims(scene, blast), getRecipient)].map(([recipient, victims]) => {
      const key = `${blast.id}-${recipient}`;
      const listing = { subject: idOf(scene), within: getBlastCardGroup(scene), key, open: false } as const;
      const isWhole = victims.length === blast.caught.filter((victim) => getRecipient(victim) === recipient).length;
      const build = (): Card<BlastFacts> => ({
        ...listing,
        ...buildBlastContent(scene, blast, recipient, victims),
        updateOn: isWhole ? key : [key, victims.length],
      });
      // A lazy card is never compared with its message again, so a card that has lost a victim is built at once.
      return isWhole ? { ...listing, build } : build();
    }),
  );
}

interface BlastCardView {
  heading: string;
  caught: { name: string; text: string }[];
  /** The undo button carries the blast's id. The value is false unless the viewer is a GM. */
  undo: string | false;
}

function drawBlast({ id, damage, penetration, caught }: BlastFacts, { nameOf, viewer }: CardReader): BlastCardView {
  return {
    heading: t("Card.blast", { damage, penetration }),
    caught: caught.map((victim) => ({ name: nameOf(victim.who), text: describeCaughtToken(victim) })),
    undo: viewer.isGM && id,
  };
}

export const blastCard: CardType<BlastFacts> = {
  schema: BlastFacts,
  template: "blast",
  list: listBlastCards,
  draw: drawBlast,
  buttons: { undoBlast: ({ scene, id = "" }) => submitCommand(scene, "undoBlast", { blast: id }) },
};
