// The GM's ways to have many builders test at once.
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

/** Far more than any squad that can finish needs, and an end for one that cannot. */
const MOST_SHIFTS = 30;

/** The GM's selection; failing that, the PCs on their own side's works. */
export function squadFor(scene: Scene, side: Side): Character[] {
  const selected = game.user.isGM ? charactersOf(selectedTokens(scene)) : [];
  if (selected.length > 0 || side !== "pc") return selected;
  return seenPcs(scene).filter(({ token }) => !!token && !isDefeated(token));
}

const needCurrent = ({ scene, id }: SeenWork): SeenWork => knownWork(scene, id) ?? refuse("no-work");

/** Asks once for all whose totals are not known. Says whether they now are. */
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

/** One test from each who may make one. Says whether any was made. */
export async function rollShift(work: SeenWork, squad: Character[]): Promise<boolean> {
  const able = squad.filter((character) => !whyNotNow(work, character));
  if (able.length === 0) throw (squad[0] && whyNotNow(work, squad[0])) ?? refuse("no-builders");
  if (!(await askTotals(work, able))) return false;
  for (const character of able) await dig(needCurrent(work), usualForm(needCurrent(work), character), { quiet: true });
  return true;
}

/** Those who have worked the fewest shifts, so that one which is under way is completed before another is begun. */
function dueNext({ tests }: Job, squad: Character[]): Character[] {
  const worked = ({ key }: Character): number => tests.filter(({ builder }) => builder === key).length;
  return squad.filter((character) => worked(character) === Math.min(...squad.map(worked)));
}

/** With the selected tokens, or else those who have tested or been called, or else the PCs. */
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
    const rested = squad.filter((character) => !whyNoTime(needCurrent(work), character));
    if (!(await rollShift(needCurrent(work), dueNext(job, rested.length > 0 ? rested : squad)))) return;
  }
  notify("warn", tn("Work.stillShort", MOST_SHIFTS));
}
