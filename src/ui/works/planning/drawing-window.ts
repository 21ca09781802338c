import { refuse } from "../../../commands/refusal.js";
import { directionsOf, middleOf, snap } from "../../../foundry/grid.js";
import { t, tn } from "../../../foundry/i18n.js";
import { closestTo } from "../../../foundry/interface/elements.js";
import { template } from "../../../foundry/module.js";
import { viewedSpot } from "../../../foundry/versions.js";
import { distance, type Point } from "../../../geometry/plane.js";
import type { Plan } from "../../../rules/works/plan.js";
import { quote } from "../../../rules/works/quote.js";
import type { Siting } from "../../../state/works/footprint.js";
import { type Arrow, arrowsFor } from "../../framework/choices.js";
import { drawnRings } from "../../framework/element.js";
import { type Actions, Panel } from "../../framework/panel.js";
import { pointUnder } from "../../framework/placement.js";
import { keepInSight, spotInSight, surroundings } from "../../framework/sight.js";
import { tryOrWarn } from "../../framework/try-or-warn.js";
import { selectedTokens } from "../../framework/viewport.js";
import { pin } from "../../overlay/pins.js";
import { sketch } from "../../overlay/sketches.js";
import { LineDraft } from "./line-draft.js";
import { blueprintName, figuresOf, type FiguresView } from "./plan-text.js";

interface DrawingView extends FiguresView {
  begun: boolean;
  length: string;
  fault: string | false;
  arrows: Arrow[];
  ready: boolean;
}

const ARROW_KEYS: Partial<Record<string, number>> = { ArrowRight: 0, ArrowDown: 90, ArrowLeft: 180, ArrowUp: 270 };
const OTHER_KEYS: Partial<Record<string, string>> = { Backspace: "back", Escape: "cancel" };

const isOnGround = (event: Event): boolean => !!closestTo(event, "#board") && !closestTo(event, "#hud");

/**
 * Draws a trench, a wall or wire corner by corner, by clicks on the map or by the arrow keys.
 * While it is open, styles/library.css hides Dig In's other windows.
 */
export class DrawingWindow extends Panel<DrawingView> {
  #line: LineDraft | undefined;
  /** The space under the pointer, to which the next corner would take it. */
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
      icon: "draw-polygon",
      position: { width: 320, top: 10, left: 110 },
      scene,
      mode: "drawing",
      clearOf: () => selectedTokens(scene).map((token) => surroundings(scene, middleOf(scene, token))),
      dependsOn: ["viewedScene", "occupants", "sheets"],
    });
  }

  override get title(): string {
    return t("Drawing.title", { name: blueprintName(this.plan) });
  }

  override async show(): Promise<this> {
    const shown = await super.show();
    shown.focus();
    return shown;
  }

  protected override readonly actions: Actions = {
    step: (degrees) => {
      this.#step(Number(degrees));
    },
    back: () => {
      this.#draw(this.#line?.shortened);
    },
    finish: () => this.#finish(),
    cancel: () => this.close(),
  };

  get #shown(): LineDraft | undefined {
    return this.#aim ? this.#line?.to(this.#aim) : this.#line;
  }

  #draw(line: LineDraft | undefined, aim?: Point): void {
    this.#line = line;
    this.#aim = aim;
    const shown = this.#shown;
    const end = shown?.spaces.at(-1);
    if (!shown || !end) sketch(this.id);
    else {
      const price = t("Price.work", { dos: quote(this.#planFor(shown)).dos });
      const outline = drawnRings(shown.fault ? "dig-in-outline dig-in-area" : "dig-in-outline", [shown.outline]);
      sketch(this.id, outline, pin(end, "dig-in-proposal", price, price));
    }
    this.refresh();
  }

  #extend(line: LineDraft): void {
    if (line.fault) throw line.fault;
    this.#draw(line);
  }

  /** Without a click, it starts where a Place button would put it. */
  #step(degrees: number): void {
    const { scene } = this;
    const line = (this.#line ?? new LineDraft(scene, spotInSight(scene, selectedTokens(scene)[0]))).stepped(degrees);
    this.#extend(line);
    // The window grows by the line's figures.
    void this.render().then(() => keepInSight(scene, surroundings(scene, line.end)));
  }

  async #finish(): Promise<void> {
    await this.place((this.#line?.legs.length ? this.#line : refuse("needs-corner")).siting);
    await this.close();
  }

  #planFor(line: LineDraft | undefined): Plan {
    return line ? { ...this.plan, length: line.spaces.length } : this.plan;
  }

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    // Before the map hears of it, or the press would select a token or begin a drag.
    const onMap = (
      type: "pointerdown" | "pointermove" | "dblclick",
      deed: (at: Point, event: MouseEvent) => unknown,
    ): void => {
      const listener = (event: MouseEvent): void => {
        if (isOnGround(event)) void tryOrWarn(() => deed(snap(this.scene, pointUnder(event)), event));
      };
      document.addEventListener(type, listener, { capture: true, signal: this.#closing.signal });
    };
    onMap("pointerdown", (at, event) => {
      // The other buttons still pan the map.
      if (event.button !== 0) return;
      event.stopPropagation();
      this.#extend(this.#line?.to(at) ?? new LineDraft(this.scene, viewedSpot(at)));
    });
    onMap("pointermove", (at) => {
      if (this.#line && (!this.#aim || distance(at, this.#aim) > 2)) this.#draw(this.#line, at);
    });
    onMap("dblclick", (at, event) => {
      event.stopPropagation();
      // Not if that corner was refused.
      const [, ...further] = this.#line?.spaces ?? [];
      if (further.slice(-1).some((end) => distance(end, at) <= this.scene.grid.size / 2)) this.#pressDone();
    });
    // The figures are of what Done would build.
    content.addEventListener("pointerenter", () => {
      this.#draw(this.#line);
    });
    // On the whole page, as panning the map takes the focus from this window.
    document.addEventListener("keydown", this.#onKey.bind(this), { capture: true, signal: this.#closing.signal });
  }

  /** Through its button, so that the line is placed once however it is ended. */
  #pressDone(): void {
    this.element.querySelector<HTMLElement>("[data-do=finish]")?.click();
  }

  #onKey(event: KeyboardEvent): void {
    const { key } = event;
    const degrees = ARROW_KEYS[key];
    const isDone = key === "Enter" && !closestTo(event, "button:not([data-do=step])");
    // A question that is open answers to its own keys.
    const isElsewhere = closestTo(event, "input, textarea, select, [contenteditable], [id^=dig-in-ask]");
    const action = degrees === undefined ? OTHER_KEYS[key] : "step";
    if (isElsewhere || (!action && !isDone)) return;
    // Foundry would move or delete the selected token.
    event.stopPropagation();
    event.preventDefault();
    if (action) void tryOrWarn(() => this.actions[action]?.(String(degrees)));
    else this.#pressDone();
  }

  override close(...options: Parameters<Panel["close"]>): Promise<this> {
    this.#closing.abort();
    sketch(this.id);
    return super.close(...options);
  }

  protected override view(): DrawingView {
    const shown = this.#shown;
    return {
      ...figuresOf(this.#planFor(shown)),
      effects: [],
      begun: !!shown,
      length: tn("Effect.row", shown?.spaces.length ?? 0),
      fault: shown?.fault?.message ?? false,
      arrows: arrowsFor(directionsOf(this.scene), "Drawing.step"),
      ready: !!this.#line?.legs.length,
    };
  }
}
