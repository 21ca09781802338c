// This file handles the Finish button, which a work's page, its card and the board all have.
import { refuse } from "../../../commands/refusal.js";
import { t } from "../../../foundry/i18n.js";
import { findKnownWork } from "../../../state/seen/works.js";
import type { SeenWork } from "../../../state/works/work.js";
import { getJobProgress } from "../../../storage/works/progress.js";
import { findOpenJob } from "../../../storage/works/record.js";
import { getWorldCounting } from "../../../systems/system.js";
import { askQuestion } from "../../framework/ask.js";
import { submitCommand } from "../../framework/submit-command.js";
import { Replanner } from "../planning/replanner.js";
import { describeSurplus } from "../work-text.js";

/** Returns the paragraphs that warn of losing a surplus that could buy something, or null once no job is open. */
function describeSurplusLoss(work: SeenWork | undefined): string[] | null {
  const job = work && findOpenJob(work);
  if (!job) return null;
  const unspent = describeSurplus(job.plan, getJobProgress(job, getWorldCounting()).surplus);
  return unspent ? [unspent, t("Work.surplusLost")] : [];
}

/**
 * Finishes a work's job. Finishing loses the surplus, so if the surplus can buy something, the user is first asked
 * whether to spend it.
 */
export async function confirmAndFinishWork(work: SeenWork): Promise<unknown> {
  if (!findOpenJob(work)) refuse("no-site");
  const answers = { finish: t("Work.finish"), spend: t("Work.spend") };
  const getWarning = (): string[] | null => describeSurplusLoss(findKnownWork(work.scene, work.id));
  const answer = getWarning()?.length ? await askQuestion({ title: work.name, text: getWarning, answers }) : "finish";
  if (answer === "spend") return new Replanner(work).show();
  return answer && submitCommand(work.scene, "finishWork", { work: work.id });
}
