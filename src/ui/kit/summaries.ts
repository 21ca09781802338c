// A plan, a site's progress and a sitrep's events in words, for windows and cards alike.
import type { Progress } from "../../records/progress.js";
import type { LoggedEvent } from "../../records/sitrep.js";
import {
  addonsOf,
  affordable,
  hasAddon,
  protection,
  quote,
  type HitResult,
  type Plan,
  type Quote,
} from "../../rules/index.js";
import { system } from "../../systems/system.js";
import { conditionOf } from "../../world/cover.js";
import { asset } from "../../world/module.js";
import { rulings } from "../../world/settings.js";
import { objectiveName, type Standing } from "../../world/sitreps.js";
import { figure, list, signed, t, tn } from "../../world/text.js";
import { nameOf, tokensById } from "../../world/tokens.js";
import type { Work } from "../../world/works.js";
import { protectionText } from "../labels.js";

export function materialsText({ materials }: Quote): string {
  const needed = Object.entries(materials).filter(([, count]) => count > 0);
  return needed.length > 0
    ? list(needed.map(([material, count]) => tn(`Material.${material}`, count)))
    : t("Common.none");
}

export function planText(plan: Plan): string {
  const blueprint = t(`Blueprint.${plan.blueprint}.name`);
  const addons = addonsOf(plan.blueprint).filter((addon) => hasAddon(plan, addon));
  if (addons.length === 0) return blueprint;
  return t("Work.planWith", { blueprint, addons: list(addons.map((addon) => t(`Addon.${addon}.name`))) });
}

/** For the `figures` part. */
export function figuresOf(plan: Plan, cost: Quote = quote(plan)): object {
  const given = protection(plan, {}, rulings());
  const shelter =
    system.dice() === "lancer"
      ? { cover: protectionText(given) }
      : { cover: given.cover, concealment: given.concealment < 0 ? signed(given.concealment) : "–" };
  const values = { dos: cost.dos, hours: figure(cost.hours), capacity: cost.capacity, ...shelter };
  return {
    figures: Object.entries<unknown>(values).map(([id, value]) => ({ id, label: t(`Figure.${id}`), value })),
    materials: t("Figure.materials", { materials: materialsText(cost) }),
  };
}

export const iconOf = ({ blueprint }: Pick<Plan, "blueprint">): string => asset(`blueprint-${blueprint}`);

export function statusOf(work: Work): { condition: string; status: string } {
  const condition = conditionOf(work);
  const upgrading = work.built && work.plan !== work.built;
  return { condition, status: t(`Condition.${upgrading ? "upgrading" : condition}`) };
}

/** For the `bar` part. `mark` is a second goal on the way. */
export function bar(value: number, goal: number, text: string, mark?: number): object {
  const percent = (part: number): number => (goal === 0 ? 100 : Math.min(100, Math.round((100 * part) / goal)));
  return {
    text,
    percent: percent(value),
    full: value >= goal,
    mark: mark !== undefined && mark < goal && percent(mark),
  };
}

export const progressBar = ({ pool, cost }: Progress): object =>
  bar(pool, cost.dos, t("Work.pool", { pool, dos: cost.dos }));

export const scoreBar = ({ run, state }: Standing, score = state.score): object =>
  bar(score, state.threshold, t("Score.of", { score, threshold: state.threshold }), run.setup.pcs);

function interactKey({ sitrep }: Standing, { side, success }: { side: string; success: boolean }): string {
  if (!success) return "failed";
  if (sitrep.mode === "holdout") return side === "pc" ? "raised" : "lowered";
  return side === "pc" ? "retook" : "took";
}

export function eventText(standing: Standing, event: LoggedEvent, toGm = false): string {
  const objective = "objective" in event ? objectiveName(standing, event.objective, toGm) : "";
  switch (event.type) {
    case "interact": {
      const name = event.who ? nameOf(standing.sitrep.scene, event.who, toGm) : t("Common.someone");
      return t(`Event.${interactKey(standing, event)}`, { name, objective });
    }
    case "set-control":
      return t(event.held ? "Event.setHeld" : "Event.setLost", { objective });
    case "set-rate":
      return t("Event.setRate", { rate: event.rate });
    case "adjust":
      return t("Event.adjust", { points: signed(event.points) });
    case "remove":
      return t("Event.remove", { objective });
    case "retreat":
      return t("Event.retreat");
  }
}

export function surplusText(work: Work, surplus: number): string | false {
  const offers = affordable(work.plan, surplus).map(({ addon, dos }) =>
    t("Work.offer", { addon: t(`Addon.${addon}.name`), dos }),
  );
  return offers.length > 0 && t("Work.surplus", { surplus, offers: list(offers) });
}

export function waitingText(work: Work, sees: (token: TokenDocument) => boolean): string | false {
  const called = [...work.requests.values()].flatMap(({ kind, waiting }) => (kind === "call" ? waiting : []));
  const names = tokensById(work.scene, called)
    .filter(sees)
    .map(({ name }) => name);
  return names.length > 0 && t("Work.waitingFor", { names: list(names) });
}

export function hitLines({ stopped, damage, penetration, wear, ablated }: Omit<HitResult, "met">): string[] {
  if (ablated) return [t("Hit.ablated", { stopped })];
  return [
    stopped > 0 ? t("Hit.stopped", { stopped }) : t("Hit.stoppedNothing"),
    damage > 0 ? t("Hit.goesOn", { damage, penetration }) : t("Hit.nothingGoesOn"),
    ...(wear > 0 ? [t("Hit.wear", { wear })] : []),
  ];
}

export const marksText = ({ run, state }: Standing): string =>
  t(run.setup.pcs < state.threshold ? "Score.marks" : "Score.oneMark", {
    partial: run.setup.pcs,
    total: state.threshold,
  });
