// This card ends a sitrep with its debrief, which the GM can save as a journal entry.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import type { Card, CardType } from "../card-type.js";
import { buildDebrief, Debrief } from "./debrief-facts.js";
import { buildDebriefView, type DebriefView } from "./debrief-view.js";
import { saveDebrief } from "./save-debrief.js";
import { buildAnnouncementCard, createSitrepCardLister } from "./shared.js";

function listClosingCards(inPlay: SitrepInPlay): Card<Debrief>[] {
  const debrief = buildDebrief(inPlay);
  return debrief
    ? [buildAnnouncementCard(inPlay, { key: `${inPlay.run.id}-end`, time: { round: Infinity }, ...debrief })]
    : [];
}

interface ClosingCardView extends DebriefView {
  /** If this is true, the card has the button that saves the debrief as a journal entry. */
  keeps: boolean;
}

const StoredDebrief = v.pipe(v.string(), v.parseJson(), Debrief);

export const closingCard: CardType<Debrief> = {
  schema: Debrief,
  template: "closing",
  list: createSitrepCardLister(listClosingCards),
  draw: (facts, { nameOf, viewer }): ClosingCardView => ({ ...buildDebriefView(facts, nameOf), keeps: viewer.isGM }),
  buttons: {
    async keep({ scene, card }) {
      const name = await saveDebrief(scene, v.parse(StoredDebrief, card.facts), card.within ?? "");
      showNotification("info", t("Card.kept", { name }));
    },
  },
  mayReturn: true,
};
