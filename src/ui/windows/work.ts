import { refuse } from "../../commands/refusal.js";
import { costOf } from "../../records/progress.js";
import { HAZARDS, type Switches } from "../../records/work-entries.js";
import { openJob } from "../../records/work.js";
import { LIMITS, quote, SIDES, type Side } from "../../rules/index.js";
import { conditionOf, coverIn } from "../../world/cover.js";
import { centreOf } from "../../world/geometry.js";
import { hazardsOf } from "../../world/hazards.js";
import { template } from "../../world/module.js";
import { occupantsOf } from "../../world/occupancy.js";
import { list, t } from "../../world/text.js";
import { owns } from "../../world/tokens.js";
import { knows, workById, type Work } from "../../world/works.js";
import { confirm } from "../kit/ask.js";
import { choices } from "../kit/choices.js";
import { ablativeText } from "../kit/hit-text.js";
import { order } from "../kit/order.js";
import { Panel, type Actions, type Fields } from "../kit/panel.js";
import { figuresOf, iconOf, planText } from "../kit/plan-text.js";
import { words } from "../kit/typed.js";
import { statusOf } from "../kit/work-text.js";
import { protectionText } from "../labels.js";
import { panTo, seesToken } from "../view.js";
import { clockActions, clockView } from "./clock.js";
import { chosenStoreys } from "./place.js";
import { hazardsView } from "./work-hazards.js";
import { houseFields, houseView } from "./work-house.js";
import { siteActions, siteFields, siteView } from "./work-site.js";

/** Hidden tokens are neither named nor counted. */
export function occupantsView(
  work: Work,
): { count: string; rows: { name: string; detail: string; queued: boolean }[] } | false {
  if (!work.built) return false;
  const rows = occupantsOf(work).flatMap((occupant) => {
    const token = work.scene.tokens.get(occupant.token);
    if (!token || !seesToken(token)) return [];
    const cover = coverIn(work, occupant);
    const params = cover && { protection: protectionText(cover), position: t(`Position.${cover.position}`) };
    return [{ name: token.name, queued: !cover, detail: params ? t("Work.occupant", params) : t("Cover.queued") }];
  });
  const count = t("Work.occupied", {
    count: rows.filter(({ queued }) => !queued).length,
    capacity: quote(work.built).capacity,
  });
  return { count, rows };
}

function conditionView(work: Work): string[] {
  const worn = work.wear.flatMap((wear, place) => (wear > 0 ? [t("Work.wornPlace", { place: place + 1, wear })] : []));
  return [worn.length > 0 && t("Work.wear", { places: list(worn) }), ablativeText(work)].filter(
    (line) => line !== false,
  );
}

/** Everything about one work. */
export class WorkWindow extends Panel {
  protected override readonly fields: Fields;
  protected override readonly actions: Actions;

  constructor(
    readonly scene: Scene,
    readonly work: string,
  ) {
    super({
      key: `work-${work}`,
      template: template("work"),
      icon: "shield-halved",
      position: { width: 500, top: 30, left: 500 },
      scene,
      selective: true,
    });
    const now = (): Work => this.#known() ?? refuse("no-work");
    const edit = (switches: Partial<Switches>): Promise<unknown> => order(scene, "editWork", { work, switches });
    this.fields = {
      ...siteFields(now),
      ...houseFields(scene, work, now),
      name: (text) => edit({ name: words(text, LIMITS.name) }),
      side: (side) => edit({ side: side as Side }),
      switch: (text, key) => edit({ [key]: !!text }),
      hazardStorey: (storey) => chosenStoreys.set(work, storey),
    };
    this.actions = {
      ...siteActions(scene, work, now),
      ...clockActions(scene),
      pan: () => panTo(scene, centreOf(now().bounds)),
      panHazard: (id) => {
        const placed = HAZARDS.flatMap((kind) => hazardsOf(now(), kind, now().plan));
        return panTo(scene, placed.find((hazard) => hazard.id === id) ?? refuse("no-hazard"));
      },
      lift: (hazard) => order(scene, "liftHazard", { work, hazard }),
      ladder: () => {
        const mine = occupantsOf(now()).find(({ token }) => owns(game.user, scene.tokens.get(token)?.actor ?? null));
        if (!mine && !game.user.isGM) refuse("no-place");
        return order(scene, "moveLadder", { work, up: !now().ladderUp, token: mine?.token });
      },
      undoHit: () => order(scene, "undoHit", { work }),
      repair: () => order(scene, "repairWork", { work }),
      demolish: async () =>
        (await confirm(t("Work.demolish"), t("Work.demolishHint", { name: now().name }))) &&
        order(scene, "demolishWork", { work }),
    };
  }

  #known(): Work | undefined {
    const work = workById(this.scene, this.work);
    return work && knows(game.user, work) ? work : undefined;
  }

  override get title(): string {
    return this.#known()?.name ?? "";
  }

  protected override view(): object | null {
    const work = this.#known();
    if (!work) return null;
    const { name, plan, hidden, art } = work;
    const job = openJob(work);
    const lastHit = game.user.isGM && work.unrepaired.at(-1);
    return {
      name,
      hidden,
      art,
      ...statusOf(work),
      ...figuresOf(plan, job && costOf(job)),
      icon: iconOf(plan),
      plan: planText(plan),
      site: siteView(work),
      clock: clockView(this.scene),
      occupants: occupantsView(work),
      wear: conditionView(work),
      undoHit: lastHit && t("Work.undoHit", { name: lastHit.who.name }),
      repairable: conditionOf(work) === "worn" || work.ablatedHits > 0,
      hazards: hazardsView(work),
      house: houseView(work),
      sides: choices(SIDES, work.side, (side) => t(`Side.${side}`)),
    };
  }
}
