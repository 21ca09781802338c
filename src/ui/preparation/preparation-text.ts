// This file describes a preparation in words, for both its card and its windows.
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

/** The `stores` template part draws this view. */
export interface StoreView {
  text: string;
  short: boolean;
}

export function storeView({ material, left, claimed }: Store): StoreView {
  const inStock = Math.max(0, left);
  const params = { store: t(`Store.${material}`), left: inStock, claimed, short: claimed - inStock };
  const short = claimed > inStock;
  return { text: t(short ? "Preparation.storeShort" : "Preparation.store", params), short };
}

/**
 * Describes what the stores would lack for these materials, on top of the claims of every site except `replanned`.
 * Returns false if they would lack nothing.
 */
export function overclaimText({ sites, stores }: Board, materials: Materials, replanned?: SeenWork): string | false {
  const otherClaims = sites.filter(({ work }) => work !== replanned).map(({ progress }) => progress.cost.materials);
  const wanted = stores.filter(({ material }) => materials[material] > 0);
  const short = shortfall(
    together([...otherClaims, materials]),
    Object.fromEntries(wanted.map(({ material, left }) => [material, left])),
  );
  return hasAny(short) && t("Preparation.overclaims", { materials: materialsText(short) });
}

/** The `proposals` template part draws this view. */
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
  viewer: Viewer,
): ProposalView {
  const { dos, hours, materials } = quote(plan);
  const action = viewer.isGM ? "decline" : "withdraw";
  return {
    id,
    text: t("Proposal.by", { user: game.users.get(user)?.name ?? t("Alias.someone"), name }),
    price: t("Proposal.price", {
      plan: planText(plan),
      dos,
      hours: hoursText(hours),
      materials: materialsText(materials),
    }),
    accept: viewer.isGM && t("Proposal.acceptThis", { name }),
    decline: (viewer.isGM || user === viewer.id) && t(`Proposal.${action}This`, { name }),
    declineText: t(`Proposal.${action}`),
  };
}
