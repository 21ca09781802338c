import { refuse } from "../../../commands/refusal.js";
import { whyNotTestNow } from "../../../commands/works/why-not-test.js";
import { type Key, t } from "../../../foundry/i18n.js";
import { template } from "../../../foundry/module.js";
import { correctBuiltPlan, isPartialPlan, type Plan, removeBudget } from "../../../rules/works/plan.js";
import { isUpgrade } from "../../../rules/works/quote.js";
import { buildBoard } from "../../../state/seen/board.js";
import { findKnownWork } from "../../../state/seen/works.js";
import { allowsRepeats, mayTestOn } from "../../../state/works/further-shifts.js";
import type { SeenWork } from "../../../state/works/work.js";
import { computeJobCost } from "../../../storage/works/progress.js";
import { findOpenJob } from "../../../storage/works/record.js";
import { EditorPage } from "../../framework/editor-page.js";
import type { Actions, Fields } from "../../framework/panel.js";
import { submitCommand } from "../../framework/submit-command.js";
import { describeStoreShortfall } from "../../preparation/preparation-text.js";
import { findOpenProgress } from "../open-progress.js";
import { buildProgressBar } from "../work-text.js";
import type { BuilderView } from "./builder-view.js";
import { Draft } from "./draft.js";
import { buildForecastView } from "./forecast.js";
import { buildLowChanceView, requireRemedy } from "./low-chance.js";
import { applyRemedyToDraft, buildPlanFields, findDraftSituation, listPlannedSquad } from "./plan-form.js";
import { buildFiguresView, describeBuiltPart } from "./plan-text.js";
import type { Situation, Worker } from "./remedies.js";
import { allowRepeats } from "./remedy-commands.js";

const getSaveLabelKey = ({ built }: SeenWork): Key => (built ? "Builder.saveUpgrade" : "Builder.save");

/** Explains why an upgrade of a work that was cut down costs more than its add-ons. */
const describeIncludedCompletion = ({ built }: SeenWork, plan: Plan): string | false =>
  !!built && isPartialPlan(built) && !isPartialPlan(plan) && t("Builder.completes", { part: describeBuiltPart(built) });

/** This page changes the add-ons of an unfinished work, or plans an upgrade of a finished one. */
export class Replanner extends EditorPage<BuilderView> {
  readonly #draft: Draft;

  protected override readonly fields: Fields;

  constructor(readonly initialWork: SeenWork) {
    super({
      template: template("builder"),
      key: "plan",
      subject: initialWork.id,
      scene: initialWork.scene,
      dependsOn: ["selection", "occupants", "sheets"],
    });
    // Any upgrade of a work that was cut down completes it too.
    const getStoredPlan = (work: SeenWork): Plan => (findOpenJob(work) ? work.plan : removeBudget(work.plan));
    this.#draft = new Draft(() => getStoredPlan(this.#work ?? initialWork));
    this.fields = buildPlanFields(initialWork.scene, this.#draft, () => ({
      ...(this.#work ?? initialWork),
      plan: this.#draft.plan,
    }));
  }

  get #work(): SeenWork | undefined {
    return findKnownWork(this.initialWork.scene, this.initialWork.id);
  }

  override get title(): string {
    const { built, name } = this.#work ?? this.initialWork;
    return t(built ? "Builder.upgradeOf" : "Builder.planOf", { name });
  }

  protected override hasUnsavedChanges(): boolean {
    return JSON.stringify(this.#draft.plan) !== JSON.stringify(new Draft(this.#draft.stored).plan);
  }

  protected override readonly actions: Actions = {
    save: async () => {
      const work = this.#work ?? refuse("no-work");
      if (this.hasUnsavedChanges() || (isPartialPlan(work.plan) && !findOpenJob(work)))
        await submitCommand(work.scene, "replan", { work: work.id, plan: this.#draft.plan });
      await this.closeAtOnce();
    },
    planAll: () => {
      this.#draft.planWholeWork();
    },
    remedy: async (kind) => {
      const work = this.#work ?? refuse("no-work");
      const situation = this.#findSituation(work) ?? refuse("moved-on");
      const remedy = requireRemedy(situation, kind);
      await allowRepeats(work, remedy);
      await applyRemedyToDraft(this.#draft, situation, remedy);
    },
  };

  #findSituation(work: SeenWork): Situation | undefined {
    const { scene, side, tools, built } = work;
    const { plan } = this.#draft;
    const job = findOpenJob(work);
    const situation = findDraftSituation(this.#draft, {
      ...{ scene, side, tools, plan },
      from: built && correctBuiltPlan(built, plan),
      pool: findOpenProgress(work)?.pool ?? 0,
      tested: !!job?.tests.length,
      repeats: allowsRepeats(work),
    });
    const limitToRules = (worker: Worker): Worker =>
      job && !mayTestOn(work, job, worker.character.key) ? { ...worker, hand: { ...worker.hand, most: 0 } } : worker;
    return situation && { ...situation, workers: situation.workers.map(limitToRules) };
  }

  protected override view(): BuilderView | null {
    const work = this.#work;
    if (!work) return null;
    const { plan } = this.#draft;
    const from = work.built && correctBuiltPlan(work.built, plan);
    const isCorrection = from !== work.built;
    const view = {
      ...this.#draft.view(work.built),
      saving: t(isCorrection ? "Builder.saveCorrection" : getSaveLabelKey(work)),
      ownsBuilding: game.user.isGM,
      warning: isCorrection ? t("Builder.corrects") : describeIncludedCompletion(work, plan),
    };
    if (from && !isUpgrade(from, plan)) return { ...view, problem: t("Refusal.rules.not-an-upgrade") };
    const cost = computeJobCost({ from, plan });
    const job = findOpenJob(work);
    const board = work.side === "pc" ? buildBoard(work.scene) : undefined;
    const pool = findOpenProgress(work)?.pool ?? 0;
    const squad = listPlannedSquad(work.scene, work.side).filter(
      (character) => !job || !whyNotTestNow(work, character),
    );
    const situation = pool < cost.dos && this.#findSituation(work);
    return {
      ...view,
      lowChance: !!situation && buildLowChanceView(situation),
      ...buildFiguresView(plan, cost),
      stores: !!board && describeStoreShortfall(board, cost.materials, work),
      bar: buildProgressBar({ pool, cost }),
      forecast:
        pool < cost.dos &&
        buildForecastView(work.scene, { plan, tools: work.tools }, cost.dos - pool, squad, this.#draft.edges),
    };
  }
}
