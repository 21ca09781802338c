// These functions say why a character cannot test on a work. The interface calls them before any dice are rolled, and
// the commands check again before they write.
import { isComrade } from "../../foundry/tokens.js";
import { canBuildWith } from "../../rules/works/building.js";
import { getBlueprint } from "../../rules/works/plan.js";
import type { Character } from "../../state/characters/identity.js";
import { mayTestOn } from "../../state/works/further-shifts.js";
import type { SeenWork } from "../../state/works/work.js";
import { findOpenJob } from "../../storage/works/record.js";
import { whyNoTime } from "../preparation/objections.js";
import { Refusal } from "../refusal.js";

export function whyNotTest(work: SeenWork, { key, token, who }: Character): Refusal | null {
  const job = findOpenJob(work);
  if (!job) return new Refusal("no-site");
  if (token && isComrade(token)) return new Refusal("comrade", { name: who.name });
  if (!canBuildWith(getBlueprint(work.plan), work.tools)) return new Refusal("rules.needs-tools");
  return mayTestOn(work, job, key) ? null : new Refusal("already-tested", { name: who.name });
}

/** Applies the checks of `whyNotTest` and also the deadline, which the GM can overrule. */
export const whyNotTestNow = (work: SeenWork, character: Character): Refusal | null =>
  whyNotTest(work, character) ?? whyNoTime(work, character);
