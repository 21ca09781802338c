// This file decides whether builders may test more than once, from the work's own switch or else the world's setting.
import { readSetting } from "../../foundry/settings.js";
import { type Job, mayRepeat, mayTest } from "../../storage/works/record.js";
import type { SeenWork } from "./work.js";

export const allowsRepeats = (work: SeenWork): boolean => mayRepeat(work, readSetting("furtherShifts"));

export const mayTestOn = (work: SeenWork, job: Job, builder: string): boolean =>
  mayTest(work, job, builder, readSetting("furtherShifts"));

/** Returns the `again` field for a test's entry. The field is set if only the world's setting could allow a repeat. */
export const buildAgainField = (work: SeenWork): { again?: true } =>
  allowsRepeats(work) && !mayRepeat(work, false) ? { again: true } : {};
