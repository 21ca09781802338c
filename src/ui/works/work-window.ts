import { refuse } from "../../commands/refusal.js";
import { costOf } from "../../storage/works/progress.js";
import { HAZARDS, type Switches } from "../../storage/works/entries.js";
import { openJob } from "../../storage/works/fold.js";
import { LIMITS, quote, SIDES, type Side } from "../../rules/index.js";
import { conditionOf, coverIn } from "../../state/works/cover.js";
import { centreOf } from "../../geometry/plane.js";
import { hazardsOf } from "../../state/works/hazards.js";
import { template } from "../../foundry/module.js";
import { occupantsOf } from "../../state/works/occupancy.js";
import { list, t } from "../../foundry/i18n.js";
import { owns } from "../../foundry/tokens.js";
import { knows, workById, type Work } from "../../state/works/works.js";
import { confirm } from "../framework/ask.js";
import { choices } from "../framework/choices.js";
import { ablativeText } from "./fighting/hit-text.js";
import { order } from "../framework/order.js";
import { Panel, type Actions, type Fields } from "../framework/panel.js";
import { figuresOf, iconOf, planText } from "./planning/plan-text.js";
import { words } from "../framework/typed.js";
import { statusOf } from "./work-text.js";
import { protectionText } from "./fighting/cover-text.js";
import { panTo, seesToken } from "../framework/viewport.js";
import { clockActions, clockView } from "./building/clock.js";
import { chosenStoreys } from "../entry-points/place.js";
import { hazardsView } from "./hazards-part.js";
import { houseFields, houseView } from "./house-part.js";
import { siteActions, siteFields, siteView } from "./building/site-part.js";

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
