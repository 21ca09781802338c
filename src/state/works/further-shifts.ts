// Whether builders may test more than once, by the work's own switch or else the world's setting.
import { setting } from "../../foundry/settings.js";
import { type Job, mayRepeat, mayTest } from "../../storage/works/record.js";
import type { SeenWork } from "./work.js";

export const allowsRepeats = (work: SeenWork): boolean => mayRepeat(work, setting("furtherShifts"));

export const mayTestOn = (work: SeenWork, job: Job, builder: string): boolean =>
  mayTest(work, job, builder, setting("furtherShifts"));

/** For the entry of a test that only the world's setting could allow. */
export const againNote = (work: SeenWork): { again?: true } =>
  allowsRepeats(work) && !mayRepeat(work, false) ? { again: true } : {};
