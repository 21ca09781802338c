import { refuse } from "../../../commands/refusal.js";
import { getTokenCentre, listGridDirections, snapToSpace } from "../../../foundry/grid.js";
import { t, tn } from "../../../foundry/i18n.js";
import { findClosestElement } from "../../../foundry/interface/elements.js";
import { template } from "../../../foundry/module.js";
import { toViewedSpot } from "../../../foundry/versions.js";
import { measureDistance, type Point } from "../../../geometry/plane.js";
import type { Plan } from "../../../rules/works/plan.js";
import { quotePlan } from "../../../rules/works/quote.js";
import type { Siting } from "../../../state/works/footprint.js";
import { type Arrow, buildArrows } from "../../framework/choices.js";
import { EditorPage } from "../../framework/editor-page.js";
import { createRingsSvg } from "../../framework/element.js";
import { interceptMainButton, listenOnMap } from "../../framework/map-pointer.js";
import type { Actions } from "../../framework/panel.js";
import { chooseVisibleSpot, getBoxAroundPoint, keepInSight } from "../../framework/panning.js";
import { tryOrWarn } from "../../framework/try-or-warn.js";
import { listSelectedTokens } from "../../framework/viewport.js";
import { createPin } from "../../overlay/pins.js";
import { setSketch } from "../../overlay/sketches.js";
import { LineDraft } from "./line-draft.js";
import { buildFiguresView, type FiguresView, getBlueprintName } from "./plan-text.js";

interface DrawingView extends FiguresView {
  begun: boolean;
  length: string;
  fault: string | false;
  arrows: Arrow[];
  ready: boolean;
}

const BEARINGS_BY_KEY: Partial<Record<string, number>> = { ArrowRight: 0, ArrowDown: 90, ArrowLeft: 180, ArrowUp: 270 };

/**
 * On this page the user draws a trench, a wall or wire corner by corner, with clicks on the map or the arrow keys.
 */
export class DrawingPage extends EditorPage<DrawingView> {
  #line: LineDraft | undefined;
  /** This is the space under the pointer, where a click would put the line's next corner. */
  #aim: Point | undefined;
  readonly #closing = new AbortController();

  constructor(
    readonly scene: Scene,
    readonly plan: Plan,
    readonly place: (siting: Siting) => Promise<void>,
  ) {
    super({
      key: "drawing",
      template: template("drawing"),
      scene,
      mode: "drawing",
      listAreasToAvoid: () =>
        listSelectedTokens(scene).map((token) => getBoxAroundPoint(scene, getTokenCentre(scene, token))),
      dependsOn: ["viewedScene", "occupants", "sheets"],
    });
  }

  override get title(): string {
    return t("Drawing.title", { name: getBlueprintName(this.plan) });
  }

  override async show(): Promise<this> {
    const panel = await super.show();
    panel.focus();
    return panel;
  }

  protected override readonly actions: Actions = {
    step: (degrees) => {
      this.#step(Number(degrees));
    },
    back: () => {
      this.#setLine(this.#line?.withoutLastCorner);
    },
    finish: () => this.#finish(),
    cancel: () => this.closeAtOnce(),
  };

  get #previewLine(): LineDraft | undefined {
    return this.#aim ? this.#line?.extendTo(this.#aim) : this.#line;
  }

  #setLine(line: LineDraft | undefined, aim?: Point): void {
    this.#line = line;
    this.#aim = aim;
    const preview = this.#previewLine;
    const end = preview?.spaces.at(-1);
    if (!preview || !end) setSketch(this.id);
    else {
      const price = t("Price.work", { dos: quotePlan(this.#buildPlan(preview)).dos });
      const outline = createRingsSvg(preview.fault ? "dig-in-outline dig-in-area" : "dig-in-outline", [
        preview.outline,
      ]);
      setSketch(this.id, outline, createPin(end, "dig-in-proposal", price, price));
    }
    this.refresh();
  }

  #extend(line: LineDraft): void {
    if (line.fault) throw line.fault;
    this.#setLine(line);
  }

  /** Extends the line by one space. If no click has begun the line, it starts where a Place button would put a work. */
  #step(degrees: number): void {
    const { scene } = this;
    const line = (
      this.#line ?? new LineDraft(scene, chooseVisibleSpot(scene, listSelectedTokens(scene)[0]))
    ).stepTowards(degrees);
    this.#extend(line);
    // The window grows to show the line's figures, so the map is panned only after the window has been redrawn.
    void this.host?.redraw().then(() => keepInSight(scene, getBoxAroundPoint(scene, line.end)));
  }

  async #finish(): Promise<void> {
    await this.place((this.#line?.legs.length ? this.#line : refuse("needs-corner")).siting);
    await this.closeAtOnce();
  }

  #buildPlan(line: LineDraft | undefined): Plan {
    return line ? { ...this.plan, length: line.spaces.length } : this.plan;
  }

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    const listenWhileShown = (
      type: "pointerdown" | "pointermove" | "dblclick",
      handler: (point: Point, event: MouseEvent) => unknown,
    ): void => {
      listenOnMap(
        type,
        this.#closing.signal,
        (point, event) => this.isShown && handler(snapToSpace(this.scene, point), event),
      );
    };
    listenWhileShown("pointerdown", (point, event) => {
      if (!interceptMainButton(event)) return;
      this.#extend(this.#line?.extendTo(point) ?? new LineDraft(this.scene, toViewedSpot(point)));
    });
    listenWhileShown("pointermove", (point) => {
      if (this.#line && (!this.#aim || measureDistance(point, this.#aim) > 2)) this.#setLine(this.#line, point);
    });
    listenWhileShown("dblclick", (point, event) => {
      event.stopPropagation();
      // A double click finishes the line only if the line ends at that space, which it does not if the corner was
      // refused.
      const [, ...laterSpaces] = this.#line?.spaces ?? [];
      if (laterSpaces.slice(-1).some((end) => measureDistance(end, point) <= this.scene.grid.size / 2))
        this.#pressDone();
    });
    // When the pointer enters the page, the previewed leg is dropped, so that the figures show what Done would build.
    content.addEventListener("pointerenter", () => {
      this.#setLine(this.#line);
    });
    // The key listener is on the whole document, because panning the map takes the focus from this page.
    document.addEventListener("keydown", this.#onKey.bind(this), { capture: true, signal: this.#closing.signal });
  }

  /** Finishes by clicking the Done button, so that the line is placed only once, however the user ends it. */
  #pressDone(): void {
    this.element.querySelector<HTMLElement>("[data-do=finish]")?.click();
  }

  #findKeyAction(event: KeyboardEvent): (() => unknown) | undefined {
    const { key } = event;
    const degrees = BEARINGS_BY_KEY[key];
    if (degrees !== undefined) return () => this.actions.step?.(String(degrees));
    if (key === "Backspace") return () => this.actions.back?.("");
    if (key === "Escape") return () => this.close();
    const isDone = key === "Enter" && !findClosestElement(event, "button:not([data-do=step])");
    return isDone ? this.#pressDone.bind(this) : undefined;
  }

  #onKey(event: KeyboardEvent): void {
    // Text fields and prompts handle their own keys.
    const isElsewhere = findClosestElement(event, "input, textarea, select, [contenteditable], .dig-in-prompt-window");
    const action = this.isShown && !isElsewhere && this.#findKeyAction(event);
    if (!action) return;
    // The event stops here, because Foundry would otherwise move or delete the selected token.
    event.stopPropagation();
    event.preventDefault();
    void tryOrWarn(action);
  }

  protected override hasUnsavedChanges(): boolean {
    return !!this.#line?.legs.length;
  }

  override onClosed(): void {
    this.#closing.abort();
  }

  protected override view(): DrawingView {
    const preview = this.#previewLine;
    return {
      ...buildFiguresView(this.#buildPlan(preview)),
      effects: [],
      begun: !!preview,
      length: tn("Effect.row", preview?.spaces.length ?? 0),
      fault: preview?.fault?.message ?? false,
      arrows: buildArrows(listGridDirections(this.scene), "Drawing.step"),
      ready: !!this.#line?.legs.length,
    };
  }
}
