import { asRefusal } from "../../commands/refusal.js";
import { idOf } from "../../foundry/ids.js";
import { closestTo } from "../../foundry/interface/elements.js";
import { renderTemplate } from "../../foundry/interface/templates.js";
import { MODULE_ID } from "../../foundry/module.js";
import type { Box } from "../../geometry/plane.js";
import { CHIP, startDrag } from "./chips.js";
import { type Control, Form, isControl, textOf } from "./form.js";
import { act, ignoreHeldKeys } from "./gesture.js";
import { clearCorner, type Manners, rememberDrags, rememberedCorner, topWithRoom } from "./placement.js";
import { uncover } from "./sight.js";
import { FieldError } from "./typed.js";
import { viewedScene } from "./viewport.js";

/**
 * - `viewedScene`: the window acts on the map in view, so it closes when the user looks at another scene.
 * - `selection`: which tokens are selected.
 * - `occupants`: who is in which works.
 * - `headcounts`: who is in which zones.
 * - `sheets`: the sheet of any actor, even one with no token on the scene.
 * - `moves`: where any token stands.
 */
export type Dependency = "viewedScene" | "selection" | "occupants" | "headcounts" | "sheets" | "moves";

export interface Layout extends Manners {
  /** Opening a second window with the same key brings up the first. */
  key: string;
  template: string;
  icon: string;
  position: { width: number; top?: number; left?: number };
  /** The scene whose changes redraw it; any scene's, without one. */
  scene?: Scene;
  /** A change to any journal, token or setting redraws every window. This lists what else the window depends on. */
  dependsOn: Dependency[];
  /** While it is open, the page has the class `dig-in-while-` and this. */
  mode?: (typeof MODES)[number];
  /** The parts of the map, in scene pixels, that it should not open over. */
  clearOf?: () => Box[];
}

/** The handlers of a window's buttons, by their `data-do`. Each is called with its button's `data-id`. */
export type Actions<Name extends string = string> = Record<Name, (id: string) => unknown>;
/** By the field's name up to a colon, called with what follows it. A checkbox's text is "on" or empty. */
export type Fields = Record<string, (text: string, id: string) => unknown>;

/** Buttons that do the same in every window. They lead to other windows, which this file cannot know. */
export type SharedActions = Record<string, (button: HTMLElement, layout: Layout) => unknown>;

const open = new Map<string, Panel>();
const shared: SharedActions = {};

const MODES = ["drawing", "arranging"] as const;

/** A style such as `body:has(…)` would need no class, but would slow every change to the page, Foundry's own too. */
function markPage(): void {
  const modes = openPanels().map(({ layout }) => layout.mode);
  for (const mode of MODES) document.body.classList.toggle(`dig-in-while-${mode}`, modes.includes(mode));
}

export function shareActions(actions: SharedActions): void {
  Object.assign(shared, actions);
}

/** A window that is a view of plain data: it redraws when that changes, and closes when it is gone. */
export abstract class Panel<View extends object = object> extends foundry.applications.api.ApplicationV2 {
  protected readonly actions: Actions = {};
  protected readonly fields: Fields = {};

  readonly #form = new Form();
  /** Fields are saved one after another, so that each starts from what the last one stored. */
  #edits: Promise<unknown> = Promise.resolve();
  /** Clicking a button leaves the field being typed in. If that refuses the field, the click must not go through. */
  #justRefused = false;
  #due = false;
  /** The view that `refresh` has just computed, which the render that follows need not compute again. */
  #nextView: View | null = null;
  /** The button that opened it by keyboard, which gets the focus back. */
  #opener: HTMLElement | null = null;

  constructor(readonly layout: Layout) {
    const key = layout.scene ? `${layout.key}-${idOf(layout.scene)}` : layout.key;
    super({
      id: `${MODULE_ID}-${key}`,
      classes: [MODULE_ID, `${MODULE_ID}-window`],
      window: { icon: `fa-solid fa-${layout.icon}` },
      position: { ...layout.position, ...(layout.remembered && rememberedCorner(layout.key)) },
    });
  }

  /** The template's context, or null once the subject is gone. */
  protected abstract view(): View | null;

  async show(): Promise<this> {
    const shown = (open.get(this.id) ?? this) as this;
    if (!shown.view()) return shown;
    open.set(this.id, shown);
    const opener = document.querySelector<HTMLElement>("button:focus-visible");
    const isNew = !shown.rendered;
    await shown.render({ force: true });
    if (!shown.rendered) return shown;
    markPage();
    if (isNew) shown.#settleIn();
    shown.bringToFront();
    if (opener) shown.focus();
    if (isNew) shown.#opener = opener;
    return shown;
  }

  #settleIn(): void {
    const { key, clearOf, remembered } = this.layout;
    if (remembered) rememberDrags(key, this.element);
    if (!(remembered && rememberedCorner(key))) this.moveClearOf(clearOf?.() ?? []);
  }

  /** Takes parts of the map, in scene pixels. */
  protected moveClearOf(parts: Box[]): void {
    const { scene, remembered } = this.layout;
    const corner = clearCorner(this.element, parts, this.layout);
    if (corner) this.setPosition(corner);
    if (scene && !remembered) uncover(scene, parts);
  }

  #makeRoom(): void {
    const top = this.rendered && topWithRoom(this.element);
    if (top) this.setPosition({ top });
  }

  focus(): void {
    this.element
      .querySelector<HTMLElement>(".window-content :is(input:not([type=radio]), :checked, select, button)")
      ?.focus();
  }

  #hasLostScene(): boolean {
    const { scene, dependsOn } = this.layout;
    if (!scene) return false;
    return !game.scenes.has(idOf(scene)) || (dependsOn.includes("viewedScene") && scene !== viewedScene());
  }

  refresh(): void {
    if (this.#due) return;
    this.#due = true;
    setTimeout(() => {
      this.#due = false;
      if (open.get(this.id) !== this) return;
      this.#nextView = this.#hasLostScene() ? null : this.view();
      void (this.#nextView ? this.render({ window: { title: this.title } }) : this.close());
    });
  }

  protected override async _renderHTML(): Promise<string | null> {
    const view = this.#nextView ?? this.view();
    this.#nextView = null;
    return view && renderTemplate(this.layout.template, { gm: game.user.isGM, ...view });
  }

  protected override _replaceHTML(html: string | null, content: HTMLElement): void {
    if (html === null) return;
    if (!content.hasChildNodes()) this.listen(content);
    this.#form.draw(content, html);
    if (content.isConnected) this.#makeRoom();
  }

  override async close(...options: Parameters<foundry.applications.api.ApplicationV2["close"]>): Promise<this> {
    if (open.get(this.id) === this) open.delete(this.id);
    markPage();
    await super.close(...options);
    if (document.activeElement === document.body) this.#opener?.focus();
    return this;
  }

  protected listen(content: HTMLElement): void {
    // The window may be moved out of the page, whose own listener then hears nothing.
    ignoreHeldKeys(content);
    content.addEventListener("pointerdown", () => (this.#justRefused = false));
    content.addEventListener("toggle", this.#makeRoom.bind(this), { capture: true });
    content.addEventListener("input", ({ target }) => {
      if (isControl(target)) this.#form.typing(target);
    });
    content.addEventListener("change", ({ target }) => {
      if (isControl(target)) this.#edit(target);
    });
    content.addEventListener("focusout", ({ target }) => {
      if (isControl(target)) this.#leave(target);
    });
    content.addEventListener("keyup", ({ target, key }) => {
      if (key === "Enter" && isControl(target) && target.matches("input")) this.#leave(target);
    });
    content.addEventListener("keydown", (event) => {
      this.#justRefused = false;
      // Foundry's own uses of these keys would cycle tokens and pause the game.
      if (["Tab", "Enter", " ", "Escape"].includes(event.key)) event.stopPropagation();
      if (event.key === "Escape") this.#escape(event);
      const main = event.key === "Enter" && closestTo(event, "input[type=text]") && closestTo(event, "[data-enter]");
      // Moving the focus commits the field, and the key then presses the button.
      if (main) main.querySelector<HTMLElement>(".dig-in-main")?.focus();
    });
    content.addEventListener("click", (event) => {
      const button = closestTo(event, "[data-do]");
      if (button) void this.#press(button, event);
    });
    content.addEventListener("dragstart", (event) => {
      const chip = closestTo(event, CHIP);
      if (this.#blocked) event.preventDefault();
      else if (chip) startDrag(event, chip);
    });
  }

  #escape({ target, repeat, isComposing }: KeyboardEvent): void {
    if (!repeat && !isComposing && !(isControl(target) && this.#form.abandon(target))) void this.close();
  }

  get #blocked(): boolean {
    return this.#justRefused || this.#form.holdsRefusedProse;
  }

  #leave(control: Control): void {
    const typed = this.#form.leave(control);
    if (typed === "changed") this.#edit(control);
    if (typed === "same") this.refresh();
  }

  #edit(control: Control): void {
    const [field = "", ...id] = control.name.split(":");
    const text = textOf(control);
    this.#form.saving(control);
    this.#edits = this.#edits.then(async () => {
      try {
        await this.fields[field]?.(text, id.join(":"));
        this.#form.saved(control);
      } catch (error) {
        this.#justRefused = true;
        this.#form.saved(control, (error instanceof FieldError ? error : asRefusal(error)).message);
      }
      this.refresh();
    });
  }

  async #press(button: HTMLElement, click: MouseEvent): Promise<void> {
    const { do: action = "", id = "", repeats } = button.dataset;
    await act({ key: [this.id, action, id].join(), click, button, repeats: repeats !== undefined }, async () => {
      await this.#edits;
      // A refused field stops any button but those that change nothing.
      if (this.#blocked && action !== "cancel" && action !== "help") return;
      if (action !== "help") this.#form.clearErrors();
      const sharedAction = shared[action];
      const ownAction = this.actions[action];
      if (!sharedAction && !ownAction) throw new Error(`The window has no action "${action}".`);
      await (sharedAction ? sharedAction(button, this.layout) : ownAction?.(id));
    });
    this.refresh();
  }
}

export const openPanels = (): Panel[] => [...open.values()];

export async function closePanels(scene: Scene, ...keys: string[]): Promise<void> {
  const panels = openPanels().filter(({ layout }) => layout.scene === scene && keys.includes(layout.key));
  await Promise.all(panels.map((panel) => panel.close()));
}
