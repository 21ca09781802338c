// This file lets the GM roll the tests of many builders at once.
import { whyNoTime } from "../../../commands/preparation/objections.js";
import { refuse } from "../../../commands/refusal.js";
import { whyNotNow, whyNotTest } from "../../../commands/works/why-not-test.js";
import { list, t, tn } from "../../../foundry/i18n.js";
import { notify } from "../../../foundry/interface/notifications.js";
import type { Side } from "../../../rules/sitrep/sides.js";
import { type Character, charactersOf } from "../../../state/characters.js";
import { isDefeated } from "../../../state/defeat.js";
import { nameOfCharacter } from "../../../state/seen/names.js";
import { seenPcs, seenTokensById } from "../../../state/seen/tokens.js";
import { calledOn, knownWork } from "../../../state/seen/works.js";
import { allowsRepeats } from "../../../state/works/further-shifts.js";
import type { SeenWork } from "../../../state/works/work.js";
import { progressOf } from "../../../storage/works/progress.js";
import { type Job, openJob } from "../../../storage/works/record.js";
import { counting } from "../../../systems/system.js";
import { askNumber, confirm } from "../../framework/ask.js";
import { order } from "../../framework/order.js";
import { selectedTokens } from "../../framework/viewport.js";
import { parseTotal } from "../../rolls/dice-text.js";
import { dig, usualForm } from "./digging.js";

/** This limit is far more than any squad that can finish needs, and stops the rolling for a squad that cannot. */
const MOST_SHIFTS = 30;

/**
 * Lists the characters that the GM has selected. With no selection, the squad for a work of the PCs' side is the PCs
 * who are not defeated, and any other work has none.
 */
export function squadFor(scene: Scene, side: Side): Character[] {
  const selected = game.user.isGM ? charactersOf(selectedTokens(scene)) : [];
  if (selected.length > 0 || side !== "pc") return selected;
  return seenPcs(scene).filter(({ token }) => !!token && !isDefeated(token));
}

const needCurrent = ({ scene, id }: SeenWork): SeenWork => knownWork(scene, id) ?? refuse("no-work");

/**
 * Asks for one skill total to use for every builder whose total is unknown. Returns whether all totals are then known.
 */
export async function askTotals(work: SeenWork, squad: Character[]): Promise<boolean> {
  const forms = squad.map((character) => usualForm(work, character)).filter(({ option }) => option.total === undefined);
  const [first] = forms;
  if (!first) return true;
  const names = list([...new Set(forms.map(({ character }) => nameOfCharacter(character)))]);
  const label = t("Roll.totalOf", { skill: first.option.label });
  const total = await askNumber(work.name, t("Work.askTotals", { names }), { label, read: parseTotal });
  if (total === undefined) return false;
  for (const form of forms) await form.remember(total);
  return true;
}

/** Rolls one test for each builder who may make one. Returns whether any test was made. */
export async function rollShift(work: SeenWork, squad: Character[]): Promise<boolean> {
  const eligible = squad.filter((character) => !whyNotNow(work, character));
  if (eligible.length === 0) throw (squad[0] && whyNotNow(work, squad[0])) ?? refuse("no-builders");
  if (!(await askTotals(work, eligible))) return false;
  for (const character of eligible)
    await dig(needCurrent(work), usualForm(needCurrent(work), character), { quiet: true });
  return true;
}

/**
 * Lists the builders who have worked the fewest shifts, so that a shift under way is completed before another begins.
 */
function dueNext({ tests }: Job, squad: Character[]): Character[] {
  const countShifts = ({ key }: Character): number => tests.filter(({ builder }) => builder === key).length;
  return squad.filter((character) => countShifts(character) === Math.min(...squad.map(countShifts)));
}

/**
 * Rolls shifts until the job can be finished. The builders are the selected tokens, or else those who have tested or
 * been called, or else the PCs.
 */
export async function rollRemainingShifts(work: SeenWork): Promise<void> {
  const { scene } = work;
  const tested = openJob(work)?.tests.map(({ who }) => who.token ?? "") ?? [];
  const crew = charactersOf([...seenTokensById(scene, tested), ...calledOn(work)]);
  const squad = selectedTokens(scene).length === 0 && crew.length > 0 ? crew : squadFor(scene, work.side);
  if (squad.length === 0) refuse("no-builders");
  for (let shift = 0; shift < MOST_SHIFTS; shift++) {
    const job = openJob(needCurrent(work));
    if (!job || progressOf(job, counting()).canFinish) return;
    if (
      !allowsRepeats(needCurrent(work)) &&
      squad.every((character) => whyNotTest(needCurrent(work), character)?.code === "already-tested")
    ) {
      if (!(await confirm(t("Work.allowRepeats"), [t("Work.repeatsHint")]))) return;
      await order(scene, "editWork", { work: work.id, switches: { repeats: true } });
    }
    const withHoursLeft = squad.filter((character) => !whyNoTime(needCurrent(work), character));
    if (!(await rollShift(needCurrent(work), dueNext(job, withHoursLeft.length > 0 ? withHoursLeft : squad)))) return;
  }
  notify("warn", tn("Work.stillShort", MOST_SHIFTS));
}
