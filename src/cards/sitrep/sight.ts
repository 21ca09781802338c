// This card offers the GMs to let a player whose token was extracted see what the squad sees.
import * as v from "valibot";
import { listGmsAndOwners } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { listPlayersWithoutSight } from "../../state/sitrep/sight.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { Id } from "../../storage/values.js";
import { submitCommand } from "../../ui/framework/submit-command.js";
import type { Card, CardType } from "../card-type.js";
import { createSitrepCardLister, getRunSubject } from "./shared.js";

const SightFacts = v.object({ kind: v.literal("sight"), user: Id, name: v.string() });
type SightFacts = v.InferOutput<typeof SightFacts>;

const listSightCards = (inPlay: SitrepInPlay): Card<SightFacts>[] =>
  (inPlay.state.extracted.length === 0 ? [] : listPlayersWithoutSight(inPlay.sitrep.scene)).map((user) => ({
    ...getRunSubject(inPlay),
    key: `${inPlay.run.id}-sight-${idOf(user)}`,
    time: { round: inPlay.round },
    audience: listGmsAndOwners(),
    facts: { kind: "sight", user: idOf(user), name: user.name },
    open: true,
  }));

interface SightCardView {
  heading: string;
  hint: string;
  user: string;
  share: string;
}

function drawSight({ user, name }: SightFacts): SightCardView {
  return {
    heading: t("Sight.heading", { name }),
    hint: t("Sight.hint", { name }),
    user,
    share: t("Sight.share", { name }),
  };
}

export const sightCard: CardType<SightFacts> = {
  schema: SightFacts,
  template: "sight",
  list: createSitrepCardLister(listSightCards),
  draw: drawSight,
  buttons: { shareSight: ({ scene, id = "" }) => submitCommand(scene, "shareSight", { user: id }) },
  onlyAsks: () => true,
};
