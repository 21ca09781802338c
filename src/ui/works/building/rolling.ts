// This file rolls a builder's test, for every page and card that offers one.
import { whyNoTime } from "../../../commands/preparation/objections.js";
import { refuse } from "../../../commands/refusal.js";
import type { Args } from "../../../commands/transport/send.js";
import { whyNotTest, whyNotTestNow } from "../../../commands/works/why-not-test.js";
import { t } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { formatHours } from "../../../foundry/interface/amounts.js";
import { countDos } from "../../../rules/dice/checks.js";
import type { Skill } from "../../../rules/dice/skills.js";
import { LIMITS } from "../../../rules/limits.js";
import { getBlueprint } from "../../../rules/works/plan.js";
import type { Character } from "../../../state/characters/identity.js";
import { findWorkPreparation } from "../../../state/preparation/preparation.js";
import { hasComrade } from "../../../state/seen/comrades.js";
import { findKnownWork, getWorkAudience } from "../../../state/seen/works.js";
import type { SeenWork } from "../../../state/works/work.js";
import { findOpenJob } from "../../../storage/works/record.js";
import { getActorCounting, getWorldCounting } from "../../../systems/system.js";
import { askToConfirm } from "../../framework/ask.js";
import { askToOverrule, submitCommand } from "../../framework/submit-command.js";
import { rollAndSubmit } from "../../rolls/roll-and-submit.js";
import type { RollForm, RollOccasion } from "../../rolls/roll-form.js";
import { findOpenProgress } from "../open-progress.js";
import { createUsualTestForm, findUnmodifiedSkill } from "./test-options.js";

/**
 * Returns the title and audience for a roll at a work. The title can be the work's name, because only the squad's own
 * works are rolled for in public, and their names are not secret.
 */
export const buildWorkOccasion = (work: SeenWork): RollOccasion => ({
  title: work.name,
  audience: getWorkAudience(work),
});

/** Under a deadline, asks before hours are spent on a work that is paid for already. Returns whether to go on. */
export async function confirmFurtherShift(work: SeenWork): Promise<boolean> {
  const progress = findOpenProgress(work);
  if (!progress?.canFinish || typeof findWorkPreparation(work)?.hours !== "number") return true;
  const text = t("Work.alreadyPaid", { name: work.name, hours: formatHours(progress.cost.hours) });
  return askToConfirm(t("Work.rollAnyway"), () =>
    findOpenJob(findKnownWork(work.scene, work.id) ?? { jobs: [] }) ? [text] : null,
  );
}

/** Builds the arguments of a test's command, apart from its check. */
function buildTestArguments(
  work: SeenWork,
  { character, option, other }: RollForm,
): Omit<Args<"contributeCrew">["tests"][number], "check"> {
  const { token, actor } = character;
  const who = token?.parent === work.scene ? { token: idOf(token) } : { actor: idOf(actor ?? refuse("no-token")) };
  const skillArgs = option.trigger
    ? {
        skill: findUnmodifiedSkill(getBlueprint(work.plan)) ?? refuse("rules.test-not-allowed"),
        trigger: { id: option.id, label: option.label.slice(0, LIMITS.name) },
      }
    : { skill: option.id as Skill };
  return { ...who, ...skillArgs, comrade: hasComrade(work.scene, character), other };
}

/** Rolls a builder's test and adds it to the work's job. Returns whether a test was made. */
export async function rollBuildingTest(
  work: SeenWork,
  form: RollForm,
  options: { throughSystem?: boolean; quiet?: boolean } = {},
): Promise<boolean> {
  const { character } = form;
  const refusal = whyNotTest(work, character);
  if (refusal) throw refusal;
  const timeRefusal = whyNoTime(work, character);
  if (timeRefusal && !(await askToOverrule(timeRefusal))) return false;
  // A quiet roll is one of a whole shift, for which the GM has been asked once.
  if (!options.quiet && !(await confirmFurtherShift(work))) return false;
  const { scene, id } = work;
  const test = { work: id, ...buildTestArguments(work, form), overrule: !!timeRefusal };
  return rollAndSubmit(form, { scene, work: id, ...buildWorkOccasion(work), ...options }, (check, commandId) =>
    submitCommand(scene, "contribute", { ...test, check }, commandId),
  );
}

/**
 * Rolls each member's usual test without a card or 3D dice, and adds the tests to the job together. Once the pool is
 * full, the other members keep their hours. Returns whether a test was made.
 */
export async function rollCrewTests(work: SeenWork, members: Character[]): Promise<boolean> {
  const { needed } = findOpenProgress(work) ?? refuse("no-site");
  const tests: Args<"contributeCrew">["tests"] = [];
  let pooled = 0;
  for (const character of members) {
    const refusal = whyNotTestNow(work, character);
    if (refusal) throw refusal;
    const form = createUsualTestForm(work, character);
    const check = await form.roll({ ...buildWorkOccasion(work), audience: [] }, { quiet: true });
    if (!check) break;
    tests.push({ ...buildTestArguments(work, form), check });
    pooled += countDos({ ...check, ...getActorCounting(character.actor) }, getWorldCounting());
    if (pooled >= needed) break;
  }
  if (tests.length > 0) await submitCommand(work.scene, "contributeCrew", { work: work.id, tests });
  return tests.length > 0;
}
