// This file describes a preparation in words, for both its card and its pages.
import { t } from "../../foundry/i18n.js";
import { formatHours, formatMaterials, formatStoreName } from "../../foundry/interface/amounts.js";
import { computeShortfall } from "../../rules/preparation/stores.js";
import { countMaterial, hasAnyMaterial, type Materials, sumMaterials } from "../../rules/works/materials.js";
import { quotePlan } from "../../rules/works/quote.js";
import type { Board } from "../../state/seen/board.js";
import type { Viewer } from "../../state/seen/viewer.js";
import type { SeenWork } from "../../state/works/work.js";
import type { Store } from "../../storage/card-values.js";
import type { Proposal } from "../../storage/preparation/fold.js";
import { describePlan } from "../works/planning/plan-text.js";

/** The `stores` template part draws this view. */
export interface StoreView {
  text: string;
  short: boolean;
}

export function buildStoreView({ material, left, claimed }: Store): StoreView {
  const inStock = Math.max(0, left);
  const params = {
    store: formatStoreName(material),
    left: inStock,
    free: inStock - claimed,
    claimed,
  };
  const short = claimed > inStock;
  return { text: t(short ? "Preparation.storeShort" : "Preparation.store", params), short };
}

/**
 * Describes what the stores would lack for these materials, on top of the claims of every site except `replanned`.
 * Returns false if they would lack nothing.
 */
export function describeStoreShortfall(
  { sites, stores }: Board,
  materials: Materials,
  replanned?: SeenWork,
): string | false {
  const otherClaims = sites.filter(({ work }) => work !== replanned).map(({ progress }) => progress.cost.materials);
  const wanted = stores.filter(({ material }) => countMaterial(materials, material) > 0);
  const short = computeShortfall(
    sumMaterials([...otherClaims, materials]),
    Object.fromEntries(wanted.map(({ material, left }) => [material, left])),
  );
  return hasAnyMaterial(short) && t("Preparation.overclaims", { materials: formatMaterials(short) });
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

export function buildProposalView(
  { id, user, name, plan }: Pick<Proposal, "id" | "user" | "name" | "plan">,
  viewer: Viewer,
): ProposalView {
  const { dos, hours, materials } = quotePlan(plan);
  const action = viewer.isGM ? "decline" : "withdraw";
  return {
    id,
    text: t("Proposal.by", { user: game.users.get(user)?.name ?? t("Alias.someone"), name }),
    price: t("Proposal.price", {
      plan: describePlan(plan),
      dos,
      hours: formatHours(hours),
      materials: formatMaterials(materials),
    }),
    accept: viewer.isGM && t("Proposal.acceptThis", { name }),
    decline: (viewer.isGM || user === viewer.id) && t(`Proposal.${action}This`, { name }),
    declineText: t(`Proposal.${action}`),
  };
}

/** Once the time for building is over, what the sites would need no longer matters, so only the stock is shown. */
export const buildLeftoverView = ({ material, left }: Store): StoreView => ({
  text: t("Preparation.storeLeft", { store: formatStoreName(material), left: Math.max(0, left) }),
  short: false,
});
