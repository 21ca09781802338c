// What the interface asks before any dice are rolled, and the commands again before they write.
import { mayRepeat, openJob } from "../../storage/works/fold.js";
import { BLUEPRINTS } from "../../rules/index.js";
import type { Character } from "../../state/characters.js";
import { isComrade } from "../../foundry/tokens.js";
import type { Work } from "../../state/works/works.js";
import { Refusal, refuse } from "../refusal.js";

export function needActiveGm(): void {
  if (!game.users.activeGM) refuse("no-gm");
}

export function whyNotTest(work: Work, { key, token, who }: Character): Refusal | null {
  const job = openJob(work);
  if (!job) return new Refusal("no-site");
  if (token && isComrade(token)) return new Refusal("comrade", { name: who.name });
  if (!work.tools && BLUEPRINTS[work.plan.blueprint].bareHands === null) return new Refusal("rules.needs-tools");
  const tested = job.tests.some(({ builder }) => builder === key);
  return tested && !mayRepeat(work) ? new Refusal("already-tested", { name: who.name }) : null;
}
