import { t, tn } from "../../foundry/i18n.js";
import { getBlueprint, getPlanCapacity, isWall } from "../../rules/works/plan.js";
import { formatTokenName } from "../../state/seen/names.js";
import { countTakenSlots, listSeenOccupants } from "../../state/seen/works.js";
import type { SeenWork } from "../../state/works/work.js";
import { formatProtection } from "../fighting/cover-text.js";

export interface OccupantsView {
  count: string;
  empty: string;
  /** In each row, `listed` is the name to use in a list of names. That name also says if the occupant has no slot. */
  rows: { name: string; listed: string; detail: string }[];
}

/** Builds the list of a work's occupants. Tokens that are hidden from this user are neither named nor counted. */
export function buildOccupantsView(work: SeenWork): OccupantsView | false {
  if (!work.built || getBlueprint(work.built).form === "obstacle") return false;
  const occupants = listSeenOccupants(work);
  const rows = occupants.map(({ token, cover, tooLarge }) => {
    const name = formatTokenName(token);
    if (!cover) {
      const reason = tooLarge ? "tooLarge" : "queued";
      return { name, listed: t(`Works.${reason}`, { name }), detail: t(`Cover.${reason}`) };
    }
    return {
      name,
      listed: name,
      detail: t("Work.occupant", { protection: formatProtection(cover), position: t(`Position.${cover.position}`) }),
    };
  });
  const taken = countTakenSlots(occupants);
  if (isWall(work.built)) return { count: t("Work.atWall", { taken }), empty: t("Work.emptyWall"), rows };
  return { count: tn("Work.occupied", getPlanCapacity(work.built), { taken }), empty: t("Work.empty"), rows };
}
