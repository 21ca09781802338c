// This file lets the GM roll the tests of many builders at once.
import { whyNoTime } from "../../../commands/preparation/objections.js";
import { refuse } from "../../../commands/refusal.js";
import { whyNotTest, whyNotTestNow } from "../../../commands/works/why-not-test.js";
import { formatList, t, tn } from "../../../foundry/i18n.js";
import { showNotification } from "../../../foundry/interface/notifications.js";
import type { Side } from "../../../rules/sitrep/sides.js";
import { type Character, listCharacters } from "../../../state/characters/identity.js";
import { isDefeated } from "../../../state/characters/in-fight.js";
import { isPc } from "../../../state/characters/sides.js";
import { formatCharacterName } from "../../../state/seen/names.js";
import { listSeenPcs, listSeenTokensById } from "../../../state/seen/tokens.js";
import { listCalledBuilders } from "../../../state/seen/works.js";
import { allowsRepeats } from "../../../state/works/further-shifts.js";
import type { SeenWork } from "../../../state/works/work.js";
import { getJobProgress } from "../../../storage/works/progress.js";
import { findOpenJob, type Job } from "../../../storage/works/record.js";
import { getWorldCounting } from "../../../systems/system.js";
import { askNumber, askToConfirm } from "../../framework/ask.js";
import { submitCommand } from "../../framework/submit-command.js";
import { listSelectedTokens } from "../../framework/viewport.js";
import { parseTotal } from "../../rolls/dice-text.js";
import { requireSeenWork } from "../require-work.js";
import { confirmFurtherShift, rollBuildingTest } from "./rolling.js";
import { createUsualTestForm } from "./test-options.js";

/** This limit is far more than any squad that can finish needs, and stops the rolling for a squad that cannot. */
const MAX_ROLLED_SHIFTS = 30;

/**
 * Lists the characters that the GM has selected. With no selection, the squad for a work of the PCs' side is the PCs
 * who are not defeated, and any other work has none.
 */
export function listSquad(scene: Scene, side: Side): Character[] {
  const selected = game.user.isGM ? listCharacters(listSelectedTokens(scene)) : [];
  if (selected.length > 0 || side !== "pc") return selected;
  return listSeenPcs(scene).filter(({ token }) => !!token && !isDefeated(token));
}

const requireCurrentWork = ({ scene, id }: SeenWork): SeenWork => requireSeenWork(scene, id);

/**
 * Asks for one skill total to use for every builder whose total is unknown. Returns whether all totals are then known.
 */
export async function askForMissingTotals(work: SeenWork, squad: Character[]): Promise<boolean> {
  const forms = squad
    .map((character) => createUsualTestForm(work, character))
    .filter(({ option }) => option.total === undefined);
  const [first] = forms;
  if (!first) return true;
  const names = formatList([...new Set(forms.map(({ character }) => formatCharacterName(character)))]);
  const label = t("Roll.totalOf", { skill: first.option.label });
  const total = await askNumber(work.name, t("Work.askTotals", { names }), { label, read: parseTotal });
  if (total === undefined) return false;
  for (const form of forms) await form.saveTotal(total);
  return true;
}

/** Rolls one test for each builder who may make one. Returns whether any test was made. */
export async function rollShift(work: SeenWork, squad: Character[]): Promise<boolean> {
  const eligible = squad.filter((character) => !whyNotTestNow(work, character));
  if (eligible.length === 0) throw (squad[0] && whyNotTestNow(work, squad[0])) ?? refuse("no-builders");
  if (!(await confirmFurtherShift(work)) || !(await askForMissingTotals(work, eligible))) return false;
  for (const character of eligible)
    await rollBuildingTest(requireCurrentWork(work), createUsualTestForm(requireCurrentWork(work), character), {
      quiet: true,
    });
  return true;
}

/**
 * Lists the builders who have worked the fewest shifts, so that a shift under way is completed before another begins.
 */
function listBuildersDueNext({ tests }: Job, squad: Character[]): Character[] {
  const countShifts = ({ key }: Character): number => tests.filter(({ builder }) => builder === key).length;
  return squad.filter((character) => countShifts(character) === Math.min(...squad.map(countShifts)));
}

/**
 * Lists the builders of the remaining shifts: the selected tokens, or else those who have tested or been called. The
 * other PCs join them, unless the GM is waiting for called builders or has put only NPCs to this work.
 */
export function listRemainingBuilders(work: SeenWork): Character[] {
  const { scene } = work;
  const squad = listSquad(scene, work.side);
  if (listSelectedTokens(scene).length > 0) return squad;
  const tested = findOpenJob(work)?.tests.map(({ who }) => who.token ?? "") ?? [];
  const called = listCalledBuilders(work);
  const crew = [...listSeenTokensById(scene, tested), ...called].filter((token) => !isDefeated(token));
  const takesAllPcs = crew.length === 0 || (called.length === 0 && crew.some(isPc));
  const pcs = takesAllPcs ? squad.flatMap(({ token }) => token ?? []) : [];
  return listCharacters([...crew, ...pcs]);
}

/** Asks the GM to allow further shifts if every builder has made their one test. Returns whether to go on. */
async function confirmRepeatsIfNeeded(work: SeenWork, squad: Character[]): Promise<boolean> {
  const haveAllTested = squad.every((character) => whyNotTest(work, character)?.code === "already-tested");
  if (allowsRepeats(work) || !haveAllTested) return true;
  if (!(await askToConfirm(t("Work.allowRepeats"), [t("Work.repeatsHint")]))) return false;
  await submitCommand(work.scene, "editWork", { work: work.id, switches: { repeats: true } });
  return true;
}

/** Rolls shifts until the job can be finished. */
export async function rollRemainingShifts(work: SeenWork): Promise<void> {
  const squad = listRemainingBuilders(work);
  if (squad.length === 0) refuse("no-builders");
  for (let shift = 0; shift < MAX_ROLLED_SHIFTS; shift++) {
    const job = findOpenJob(requireCurrentWork(work));
    if (!job || getJobProgress(job, getWorldCounting()).canFinish) return;
    if (!(await confirmRepeatsIfNeeded(requireCurrentWork(work), squad))) return;
    const current = requireCurrentWork(work);
    const withHoursLeft = squad.filter((character) => !whyNoTime(current, character));
    if (!(await rollShift(current, listBuildersDueNext(job, withHoursLeft.length > 0 ? withHoursLeft : squad)))) return;
  }
  showNotification("warn", tn("Work.stillShort", MAX_ROLLED_SHIFTS));
}
