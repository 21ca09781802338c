// A preparation in words, for its card and windows alike.
import { t } from "../../foundry/i18n.js";
import { hoursText, materialsText } from "../../foundry/interface/amounts.js";
import { hasAny, type Materials, shortfall, together } from "../../rules/preparation/stores.js";
import { quote } from "../../rules/works/quote.js";
import type { Preparation } from "../../state/preparation/preparation.js";
import type { Board } from "../../state/seen/board.js";
import type { Viewer } from "../../state/seen/viewer.js";
import type { SeenWork } from "../../state/works/work.js";
import type { Store } from "../../storage/card-values.js";
import type { Proposal } from "../../storage/preparation/fold.js";
import { planText } from "../works/planning/plan-text.js";

export function deadlineText({ hours, attacked }: Pick<Preparation, "hours" | "attacked">): string {
  if (attacked) return t("Preparation.attacked");
  return hours === null ? t("Preparation.noDeadline") : t("Preparation.deadline", { hours: hoursText(hours) });
}

/** For the `stores` part. */
export interface StoreView {
  text: string;
  short: boolean;
}

export function storeView({ material, left, claimed }: Store): StoreView {
  const there = Math.max(0, left);
  const params = { store: t(`Store.${material}`), left: there, claimed, short: claimed - there };
  const short = claimed > there;
  return { text: t(short ? "Preparation.storeShort" : "Preparation.store", params), short };
}

/** What the stores would lack for these materials, with what every site but `replanned` claims. */
export function overclaimText({ sites, stores }: Board, materials: Materials, replanned?: SeenWork): string | false {
  const others = sites.filter(({ work }) => work !== replanned).map(({ progress }) => progress.cost.materials);
  const wanted = stores.filter(({ material }) => materials[material] > 0);
  const short = shortfall(
    together([...others, materials]),
    Object.fromEntries(wanted.map(({ material, left }) => [material, left])),
  );
  return hasAny(short) && t("Preparation.overclaims", { materials: materialsText(short) });
}

/** For the `proposals` part. */
export interface ProposalView {
  id: string;
  text: string;
  price: string;
  accept: string | false;
  decline: string | false;
  declineText: string;
}

export function proposalView(
  { id, user, name, plan }: Pick<Proposal, "id" | "user" | "name" | "plan">,
  reader: Viewer,
): ProposalView {
  const { dos, hours, materials } = quote(plan);
  const deed = reader.isGM ? "decline" : "withdraw";
  return {
    id,
    text: t("Proposal.by", { user: game.users.get(user)?.name ?? t("Alias.someone"), name }),
    price: t("Proposal.price", {
      plan: planText(plan),
      dos,
      hours: hoursText(hours),
      materials: materialsText(materials),
    }),
    accept: reader.isGM && t("Proposal.acceptThis", { name }),
    decline: (reader.isGM || user === reader.id) && t(`Proposal.${deed}This`, { name }),
    declineText: t(`Proposal.${deed}`),
  };
}
