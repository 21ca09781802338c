import { t } from "../../foundry/i18n.js";
import { capacityOf } from "../../rules/works/plan.js";
import { seesToken } from "../../state/visibility.js";
import { coverIn } from "../../state/works/cover.js";
import { occupantsOf } from "../../state/works/occupancy.js";
import type { Work } from "../../state/works/work.js";
import { protectionText } from "./fighting/cover-text.js";

export interface OccupantsView {
  count: string;
  rows: { name: string; detail: string; queued: boolean }[];
}

/** Hidden tokens are neither named nor counted. */
export function occupantsView(work: Work): OccupantsView | false {
  if (!work.built) return false;
  const rows = occupantsOf(work).flatMap((occupant) => {
    const token = work.scene.tokens.get(occupant.token);
    if (!token || !seesToken(token)) return [];
    const cover = coverIn(work, occupant);
    const params = cover && { protection: protectionText(cover), position: t(`Position.${cover.position}`) };
    return [{ name: token.name, queued: !cover, detail: params ? t("Work.occupant", params) : t("Cover.queued") }];
  });
  const count = t("Work.occupied", {
    count: rows.filter(({ queued }) => !queued).length,
    capacity: capacityOf(work.built),
  });
  return { count, rows };
}
