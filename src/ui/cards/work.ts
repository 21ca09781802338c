// A work's one card, and the notes of what happened at it.
import { progressOf } from "../../records/progress.js";
import type { Who } from "../../records/requests.js";
import { succeeds } from "../../rules/index.js";
import { counting } from "../../systems/characters.js";
import type { Card } from "../../world/chat.js";
import { template } from "../../world/module.js";
import { unclockedShifts } from "../../world/shifts.js";
import { list, t, tn } from "../../world/text.js";
import { isHidden, nameOf, tokensById } from "../../world/tokens.js";
import { isPublic, worksOf, type Work } from "../../world/works.js";
import { checkText } from "../kit/roll-form.js";
import { iconOf, materialsText, planText, progressBar, statusOf, surplusText, waitingText } from "../kit/summaries.js";
import { hitText, testText, unplacedText } from "../kit/work-text.js";

function mainCard(work: Work): Card[] {
  const job = work.jobs.findLast(({ status }) => status !== "abandoned");
  // Works that were placed finished are scenery.
  if (!job || (job.status === "finished" && job.tests.length === 0)) return [];
  const secret = !isPublic(work);
  const progress = progressOf(job, counting());
  const builders = new Map<string, { name: string; dos: number; rolls: string[] }>();
  for (const test of progress.tests) {
    const { builder, who, dos } = test;
    const row = builders.get(builder) ?? { name: nameOf(work.scene, who, secret), dos: 0, rolls: [] };
    builders.set(builder, { ...row, dos: row.dos + dos, rolls: [...row.rolls, testText(test)] });
  }
  const open = job.status === "open";
  const context = {
    name: work.name,
    icon: iconOf(job.plan),
    ...statusOf(work),
    plan: planText(job.plan),
    bar: progressBar(progress),
    builders: [...builders.values()].map(({ rolls, ...row }) => ({
      ...row,
      detail: rolls.length > 1 ? tn("Card.tests", rolls.length, { last: rolls.at(-1) ?? "" }) : rolls[0],
    })),
    time: tn("Card.shift", progress.cost.hours),
    materials: t("Figure.materials", { materials: materialsText(progress.cost) }),
    unplaced: unplacedText(work),
    open,
    canFinish: progress.canFinish,
    surplus: open && surplusText(work, progress.surplus),
    waiting: waitingText(work, ({ hidden }) => secret || !hidden),
  };
  return [{ subject: work.id, key: work.opened, template: template("cards/work"), context, secret }];
}

/** A note never names its work, so that one about a visible token can be shown to those who do not know the work. */
function notes(work: Work): Card[] {
  const note = (key: string, secret: boolean, icon: string, heading: string, lines: string[], rolls = false): Card => ({
    subject: work.id,
    key,
    secret,
    template: template("cards/note"),
    context: { icon, heading, lines, rolls },
  });
  const hidden = (who: Who): boolean => isHidden(work.scene, who);

  const hits = work.hits.map(({ id, who, hit, result }) => {
    const heading = t("Card.hit", {
      name: who.name,
      damage: hit.damage,
      penetration: hit.penetration,
      location: t(`Location.${hit.location}`),
    });
    const secret = hidden(who) || work.hidden;
    return note(id, secret, "burst", heading, hitText({ hit, result }, secret || isPublic(work)));
  });
  const breaches = work.breaches.map(({ id, who, skill, check }) => {
    const heading = t(succeeds(check) ? "Card.breached" : "Card.notBreached", { name: who.name });
    return note(id, hidden(who) || work.hidden, "hammer", heading, [
      t("Card.rolled", { name: who.name, skill: t(`Skill.${skill}`), result: checkText(check) }),
    ]);
  });
  const requests = [...work.requests.values()].flatMap(({ id, kind, answers, waiting }) => {
    const passed = answers.some(({ check }) => succeeds(check));
    const [first] = answers;
    // The trap's test stays secret: only what everyone would see is told.
    if (kind === "trap" && first)
      return note(
        id,
        hidden(first.who),
        "bomb",
        t(passed ? "Card.trapNoticed" : "Card.trapSprung", { name: first.who.name }),
        [t(passed ? "Card.trapMarked" : "Card.trapBlast")],
      );
    if (kind !== "grenade") return [];
    const secret = work.hidden || (!isPublic(work) && !passed);
    const rolled = answers.map(({ who, skill, check }) =>
      t("Card.rolled", { name: nameOf(work.scene, who, secret), skill, result: checkText(check) }),
    );
    const awaited = tokensById(work.scene, waiting);
    const live = awaited.length > 0;
    const names = awaited.filter((token) => secret || !token.hidden).map(({ name }) => name);
    if (names.length > 0) rolled.push(t("Work.waitingFor", { names: list(names) }));
    const state = passed ? "sumped" : live ? "live" : "loose";
    return note(id, secret, "explosion", t(`Card.grenade.${state}`), rolled, live);
  });
  return [...requests, ...breaches, ...hits];
}

/** Once a work is finished, the GMs are offered the hours worked, until one of them answers. */
export function clockCards(scene: Scene): Card[] {
  const { hours, finished } = unclockedShifts(scene, counting());
  const work = worksOf(scene).find(({ id }) => finished.has(id));
  const context = { offer: tn("Clock.offer", hours) };
  return work ? [{ subject: work.id, key: "clock", template: template("cards/clock"), context, secret: true }] : [];
}

export const workCards = (work: Work): Card[] => [...mainCard(work), ...notes(work)];
