// The part of a work's window about its traps and wire.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { asset } from "../../foundry/module.js";
import { allowance, hazardsOf, unplaced } from "../../state/works/hazards.js";
import type { Work } from "../../state/works/work.js";
import { HAZARDS } from "../../storage/works/entries.js";
import type { ChipView } from "../framework/chips.js";
import type { Choice } from "../framework/choices.js";
import { checkText } from "../rolls/dice-text.js";

/** Which storey the next hazard of each house goes on, where the user has said. */
export const chosenStoreys = new Map<string, string>();

/** Only the GM sees the secret test. */
function secretTest(work: Work, hazard: string): string | false {
  const answer = [...work.requests.values()].findLast((request) => request.kind === "trap" && request.hazard === hazard)
    ?.answers[0];
  return game.user.isGM && !!answer && t("Trap.test", { name: answer.who.name, result: checkText(answer.check) });
}

interface HazardsOfKind {
  chip: ChipView | false;
  placed: { id: string; label: string; state: string | false; test: string | false; liftable: boolean }[];
}

export interface HazardsView {
  kinds: HazardsOfKind[];
  storeys: Choice[] | false;
}

export function hazardsView(work: Work): HazardsView | false {
  const kinds = HAZARDS.filter((kind) => allowance(work.plan, kind) > 0).map((kind) => {
    const placed = hazardsOf(work, kind, work.plan);
    const left = unplaced(work, kind);
    return {
      chip: left > 0 && {
        kind,
        work: work.id,
        label: t(`Hazard.${kind}.left`, { left }),
        ...(kind === "wire" ? { image: asset("wire") } : { icon: "bomb" }),
      },
      placed: placed.map(({ id, state }, at) => ({
        id,
        label: t(`Hazard.${kind}.numbered`, { number: at + 1 }),
        state: kind === "trap" && t(`Trap.${at < allowance(work.built, kind) ? state : "planned"}`),
        test: secretTest(work, id),
        liftable: game.user.isGM || state === "set",
      })),
    };
  });
  const storeys = work.regions.map((region, at) => ({
    value: idOf(region),
    label: game.user.isGM ? region.name : t("Hazard.storeyNumbered", { number: at + 1 }),
    chosen: chosenStoreys.get(work.id) === idOf(region),
  }));
  return kinds.length > 0 && { kinds, storeys: storeys.length > 1 && storeys };
}
