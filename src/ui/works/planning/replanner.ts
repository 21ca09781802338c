import { refuse } from "../../../commands/refusal.js";
import { whyNotTestNow } from "../../../commands/works/why-not-test.js";
import { type Key, t } from "../../../foundry/i18n.js";
import { template } from "../../../foundry/module.js";
import { correctBuiltPlan } from "../../../rules/works/plan.js";
import { isUpgrade } from "../../../rules/works/quote.js";
import { buildBoard } from "../../../state/seen/board.js";
import { findKnownWork } from "../../../state/seen/works.js";
import type { SeenWork } from "../../../state/works/work.js";
import { computeJobCost, getJobProgress } from "../../../storage/works/progress.js";
import { findOpenJob } from "../../../storage/works/record.js";
import { getWorldCounting } from "../../../systems/system.js";
import { buildBarView } from "../../framework/bar.js";
import { EditorPage } from "../../framework/editor-page.js";
import type { Actions, Fields } from "../../framework/panel.js";
import { submitCommand } from "../../framework/submit-command.js";
import { describeStoreShortfall } from "../../preparation/preparation-text.js";
import { listSquad } from "../building/squad.js";
import { Draft } from "./draft.js";
import { buildForecastView } from "./forecast.js";
import { type BuilderView, buildPlanFields } from "./plan-form.js";
import { buildFiguresView } from "./plan-text.js";

const getSaveLabelKey = ({ built }: SeenWork): Key => (built ? "Builder.saveUpgrade" : "Builder.save");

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
    this.#draft = new Draft(() => (this.#work ?? initialWork).plan);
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
      if (this.hasUnsavedChanges())
        await submitCommand(work.scene, "replan", { work: work.id, plan: this.#draft.plan });
      await this.closeAtOnce();
    },
  };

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
      warning: isCorrection && t("Builder.corrects"),
    };
    if (from && !isUpgrade(from, plan)) return { ...view, problem: t("Refusal.rules.not-an-upgrade") };
    const cost = computeJobCost({ from, plan });
    const job = findOpenJob(work);
    const board = work.side === "pc" ? buildBoard(work.scene) : undefined;
    const pool = job ? getJobProgress(job, getWorldCounting()).pool : 0;
    const squad = listSquad(work.scene, work.side).filter((character) => !job || !whyNotTestNow(work, character));
    return {
      ...view,
      ...buildFiguresView(plan, cost),
      stores: !!board && describeStoreShortfall(board, cost.materials, work),
      bar: buildBarView(pool, cost.dos, t("Work.pool", { pool, dos: cost.dos })),
      forecast:
        pool < cost.dos &&
        buildForecastView(work.scene, { plan, tools: work.tools }, cost.dos - pool, squad, this.#draft.edges),
    };
  }
}
