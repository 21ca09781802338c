// This file defines the one Roll button of a work's page. Its label says whom it rolls for, which follows the selection.
import { refuse } from "../../../commands/refusal.js";
import { whyNotTestNow } from "../../../commands/works/why-not-test.js";
import { t, tn } from "../../../foundry/i18n.js";
import { type Character, listCharacters } from "../../../state/characters/identity.js";
import { formatCharacterName } from "../../../state/seen/names.js";
import type { SeenWork } from "../../../state/works/work.js";
import { listSelectedTokens } from "../../framework/viewport.js";
import { findOpenProgress } from "../open-progress.js";
import { rollOnWork } from "./roll-button.js";
import { listRemainingBuilders, rollRemainingShifts, rollShift } from "./squad.js";

export interface RollButtonView {
  label: string;
  /** If the button can roll for nobody, it is disabled and this says why. */
  whyNot: string | false;
  untilPaid: boolean;
}

/** Returns the one character whose roll form the button opens. A GM with a single token selected rolls for that one. */
function findSingleSelected({ scene }: SeenWork): Character | undefined {
  const selected = listCharacters(listSelectedTokens(scene));
  return selected.length === 1 ? selected[0] : undefined;
}

export function buildRollButtonView(work: SeenWork, untilPaid: boolean): RollButtonView {
  if (!game.user.isGM) return { label: t("Work.roll.own"), whyNot: false, untilPaid };
  const single = !untilPaid && findSingleSelected(work);
  if (single) return { label: t("Work.roll.single", { name: formatCharacterName(single) }), whyNot: false, untilPaid };
  const builders = listRemainingBuilders(work);
  const [first] = builders;
  const able = untilPaid ? builders : builders.filter((character) => !whyNotTestNow(work, character));
  if (able.length > 0) return { label: tn("Work.roll.squad", able.length), whyNot: false, untilPaid };
  const whyNot = (first && whyNotTestNow(work, first)?.message) ?? t("Refusal.no-builders");
  return { label: t("Roll.roll"), whyNot, untilPaid };
}

export function pressRollButton(work: SeenWork, untilPaid: boolean): Promise<unknown> {
  const { canFinish } = findOpenProgress(work) ?? refuse("no-site");
  if (untilPaid && !canFinish) return rollRemainingShifts(work);
  if (!game.user.isGM || findSingleSelected(work)) return rollOnWork(work, true);
  return rollShift(work, listRemainingBuilders(work));
}
