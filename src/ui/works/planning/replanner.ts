import { refuse } from "../../../commands/refusal.js";
import { whyNotNow } from "../../../commands/works/why-not-test.js";
import { type Key, t } from "../../../foundry/i18n.js";
import { standingFor } from "../../../rules/works/plan.js";
import { isUpgrade } from "../../../rules/works/quote.js";
import { boardOf } from "../../../state/seen/board.js";
import { knownWork } from "../../../state/seen/works.js";
import type { SeenWork } from "../../../state/works/work.js";
import { costOf, progressOf } from "../../../storage/works/progress.js";
import { openJob } from "../../../storage/works/record.js";
import { counting } from "../../../systems/system.js";
import { bar } from "../../framework/bar.js";
import { order } from "../../framework/order.js";
import { type Actions, type Fields, Panel } from "../../framework/panel.js";
import { overclaimText } from "../../preparation/preparation-text.js";
import { squadFor } from "../building/squad.js";
import { Draft } from "./draft.js";
import { forecastView } from "./forecast.js";
import { figuresOf } from "./plan-text.js";
import { type BuilderView, PLAN_LAYOUT, planFields } from "./plan-window.js";

const savingKey = ({ built }: SeenWork): Key => (built ? "Builder.saveUpgrade" : "Builder.save");

/** This window changes the add-ons of an unfinished work, or plans an upgrade of a finished one. */
export class Replanner extends Panel<BuilderView> {
  readonly #draft: Draft;

  protected override readonly fields: Fields;

  constructor(readonly first: SeenWork) {
    super({
      ...PLAN_LAYOUT,
      key: `plan-${first.id}`,
      scene: first.scene,
      dependsOn: ["selection", "occupants", "sheets"],
    });
    this.#draft = new Draft(() => (this.#work ?? first).plan);
    this.fields = planFields(first.scene, this.#draft, () => ({ ...(this.#work ?? first), plan: this.#draft.plan }));
  }

  get #work(): SeenWork | undefined {
    return knownWork(this.first.scene, this.first.id);
  }

  override get title(): string {
    const { built, name } = this.#work ?? this.first;
    return t(built ? "Builder.upgradeOf" : "Builder.planOf", { name });
  }

  protected override readonly actions: Actions = {
    save: async () => {
      const work = this.#work ?? refuse("no-work");
      const { plan } = this.#draft;
      const isUnchanged = JSON.stringify(plan) === JSON.stringify(new Draft(() => work.plan).plan);
      if (!isUnchanged) await order(work.scene, "replan", { work: work.id, plan });
      await this.close();
    },
  };

  protected override view(): BuilderView | null {
    const work = this.#work;
    if (!work) return null;
    const { plan } = this.#draft;
    const from = work.built && standingFor(work.built, plan);
    const isCorrection = from !== work.built;
    const view = {
      ...this.#draft.view(work.built),
      saving: t(isCorrection ? "Builder.saveCorrection" : savingKey(work)),
      ownsBuilding: game.user.isGM,
      warning: isCorrection && t("Builder.corrects"),
    };
    if (from && !isUpgrade(from, plan)) return { ...view, problem: t("Refusal.rules.not-an-upgrade") };
    const cost = costOf({ from, plan });
    const job = openJob(work);
    const board = work.side === "pc" ? boardOf(work.scene) : undefined;
    const pool = job ? progressOf(job, counting()).pool : 0;
    const squad = squadFor(work.scene, work.side).filter((character) => !job || !whyNotNow(work, character));
    return {
      ...view,
      ...figuresOf(plan, cost),
      stores: !!board && overclaimText(board, cost.materials, work),
      bar: bar(pool, cost.dos, t("Work.pool", { pool, dos: cost.dos })),
      forecast:
        pool < cost.dos &&
        forecastView(work.scene, { plan, tools: work.tools }, cost.dos - pool, squad, this.#draft.edges),
    };
  }
}
