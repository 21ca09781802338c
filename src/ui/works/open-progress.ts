import type { SeenWork } from "../../state/works/work.js";
import { getJobProgress, type Progress } from "../../storage/works/progress.js";
import { findOpenJob } from "../../storage/works/record.js";
import { getWorldCounting } from "../../systems/system.js";

/** Returns how far a work's open job has come, or undefined if the work has none. */
export function findOpenProgress(work: SeenWork): Progress | undefined {
  const job = findOpenJob(work);
  return job && getJobProgress(job, getWorldCounting());
}
