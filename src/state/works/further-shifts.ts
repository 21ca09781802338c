// Whether builders may test more than once, by the work's own switch or else the world's setting.
import { setting } from "../../foundry/settings.js";
import { mayRepeat, mayTest, type Job } from "../../storage/works/record.js";
import type { Work } from "./work.js";

export const allowsRepeats = (work: Work): boolean => mayRepeat(work, setting("furtherShifts"));

export const mayTestOn = (work: Work, job: Job, builder: string): boolean =>
  mayTest(work, job, builder, setting("furtherShifts"));

/** For the entry of a test that only the world's setting could allow. */
export const againNote = (work: Work): { again?: true } =>
  allowsRepeats(work) && !mayRepeat(work, false) ? { again: true } : {};
