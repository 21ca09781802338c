import { toRefusal } from "../../commands/refusal.js";
import { idOf } from "../../foundry/ids.js";
import { findClosestElement } from "../../foundry/interface/elements.js";
import { renderTemplate } from "../../foundry/interface/templates.js";
import { MODULE_ID } from "../../foundry/module.js";
import type { Box } from "../../geometry/plane.js";
import { CHIP_SELECTOR, startChipDrag } from "./chips.js";
import { type FormControl, isFormControl, PanelForm, readControlText } from "./form.js";
import { handlePress, ignoreHeldKeys } from "./gesture.js";
import { panIfCovered } from "./panning.js";
import { FieldError } from "./parse-fields.js";
import {
  findClearCorner,
  findRememberedCorner,
  findTopWithRoom,
  type PlacementOptions,
  rememberDrags,
} from "./placement.js";
import { findViewedScene } from "./viewport.js";

/**
 * Names something that a window depends on, so that the window is refreshed when it changes.
 * - `viewedScene`: the window acts on the map in view, so it closes when the user looks at another scene.
 * - `selection`: the window depends on which tokens are selected.
 * - `occupants`: the window depends on who is in which works.
 * - `headcounts`: the window depends on who is in which zones. A change to that only fills the window's slots again.
 * - `sheets`: the window depends on the sheet of any actor, even one with no token on the scene.
 * - `moves`: the window depends on where any token stands.
 * - `turn`: the window depends on whose turn it is.
 */
export type Dependency = "viewedScene" | "selection" | "occupants" | "headcounts" | "sheets" | "moves" | "turn";

export interface PanelLayout extends PlacementOptions {
  /** The key identifies the window. Opening a second window with the same key brings the first to the front instead. */
  key: string;
  template: string;
  icon: string;
  position: { width: number; top?: number; left?: number };
  /** Changes to this scene redraw the window. If no scene is given, changes to any scene do. */
  scene?: Scene;
  /** A change to any journal, token or setting redraws every window. This lists what else the window depends on. */
  dependsOn: Dependency[];
  /**
   * Fills the template's empty `data-slot` elements. They hold what changes too often for a full render each time. If
   * `changedIds` is given, only the rows with those ids can have changed.
   */
  fillSlots?: (content: HTMLElement, changedIds?: string[]) => void;
  /** While the window is open, the page's body has the class `dig-in-while-<mode>`. */
  mode?: (typeof PAGE_MODES)[number];
  /** Lists the parts of the map, in scene pixels, that the window should not cover when it opens. */
  listAreasToAvoid?: () => Box[];
}

/** Maps each button's `data-do` to its handler, which is called with the button's `data-id`. */
export type Actions<Name extends string = string> = Record<Name, (id: string) => unknown>;
/**
 * Maps each field's name, up to the first colon, to its handler. The handler is called with the field's text and the
 * rest of the name. The text of a checkbox is "on" or empty.
 */
export type Fields = Record<string, (text: string, id: string) => unknown>;

/**
 * Holds the handlers of buttons that do the same in every window. They are registered from outside, because they open
 * other windows, which this file cannot import.
 */
export type SharedActions = Record<string, (button: HTMLElement, layout: PanelLayout) => unknown>;

const openPanelsById = new Map<string, Panel>();
const sharedActions: SharedActions = {};

const PAGE_MODES = ["drawing", "arranging"] as const;

/**
 * Sets a class on the page's body for the mode of each open window. A selector such as `body:has(…)` would need no
 * class, but would slow down every change to the page, including Foundry's own.
 */
function updatePageClasses(): void {
  const modes = listOpenPanels().map(({ layout }) => layout.mode);
  for (const mode of PAGE_MODES) document.body.classList.toggle(`dig-in-while-${mode}`, modes.includes(mode));
}

export function registerSharedActions(actions: SharedActions): void {
  Object.assign(sharedActions, actions);
}

/** A panel is a window that shows plain data. It redraws when the data changes, and closes when the data is gone. */
export abstract class Panel<View extends object = object> extends foundry.applications.api.ApplicationV2 {
  protected readonly actions: Actions = {};
  protected readonly fields: Fields = {};

  readonly #form = new PanelForm();
  /** Fields are saved one after another, so that each starts from what the last one stored. */
  #saveQueue: Promise<unknown> = Promise.resolve();
  /**
   * This is true just after a field's value was refused. Clicking a button commits the field that is being typed in,
   * and the click must not go through if that value is refused.
   */
  #justRefused = false;
  #isRefreshScheduled = false;
  /** Caches the view that `refresh` has just computed, so that the render that follows need not compute it again. */
  #nextView: View | null = null;
  /** If the window was opened by keyboard, this button opened it, and gets the focus back when the window closes. */
  #opener: HTMLElement | null = null;

  constructor(readonly layout: PanelLayout) {
    const key = layout.scene ? `${layout.key}-${idOf(layout.scene)}` : layout.key;
    super({
      id: `${MODULE_ID}-${key}`,
      classes: [MODULE_ID, `${MODULE_ID}-window`],
      window: { icon: `fa-solid fa-${layout.icon}` },
      position: { ...layout.position, ...(layout.remembered && findRememberedCorner(layout.key)) },
    });
  }

  /** Returns the template's context, or null once the window's subject no longer exists. */
  protected abstract view(): View | null;

  refreshSlots(changedIds: string[]): void {
    if (this.rendered) this.layout.fillSlots?.(this.element, changedIds);
  }

  async show(): Promise<this> {
    const shown = (openPanelsById.get(this.id) ?? this) as this;
    if (!shown.view()) return shown;
    openPanelsById.set(this.id, shown);
    const opener = document.querySelector<HTMLElement>("button:focus-visible");
    const isNew = !shown.rendered;
    await shown.render({ force: true });
    if (!shown.rendered) return shown;
    updatePageClasses();
    if (isNew) shown.#placeOnOpening();
    shown.bringToFront();
    if (opener) shown.focus();
    if (isNew) shown.#opener = opener;
    return shown;
  }

  #placeOnOpening(): void {
    const { key, listAreasToAvoid, remembered } = this.layout;
    if (remembered) rememberDrags(key, this.element);
    if (!(remembered && findRememberedCorner(key))) this.moveClearOf(listAreasToAvoid?.() ?? []);
  }

  /**
   * Moves the window off these parts of the map, which are in scene pixels. If much of a part is still hidden, the map
   * pans, unless this is a window whose position is remembered.
   */
  protected moveClearOf(parts: Box[]): void {
    const { scene, remembered } = this.layout;
    const corner = findClearCorner(this.element, parts, this.layout);
    if (corner) this.setPosition(corner);
    if (scene && !remembered) panIfCovered(scene, parts);
  }

  #raiseToFit(): void {
    const top = this.rendered && findTopWithRoom(this.element);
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
    return !game.scenes.has(idOf(scene)) || (dependsOn.includes("viewedScene") && scene !== findViewedScene());
  }

  /** Schedules a redraw, or closes the window if its subject is gone. Several calls in a row cause one redraw. */
  refresh(): void {
    if (this.#isRefreshScheduled) return;
    this.#isRefreshScheduled = true;
    setTimeout(() => {
      this.#isRefreshScheduled = false;
      if (openPanelsById.get(this.id) !== this) return;
      this.#nextView = this.#hasLostScene() ? null : this.view();
      void (this.#nextView ? this.render({ window: { title: this.title } }) : this.closeAtOnce());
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
    this.layout.fillSlots?.(content);
    if (content.isConnected) this.#raiseToFit();
  }

  /** Closes the window without asking about anything that is unsaved. */
  protected closeAtOnce(): Promise<this> {
    return this.close();
  }

  override async close(...options: Parameters<foundry.applications.api.ApplicationV2["close"]>): Promise<this> {
    if (openPanelsById.get(this.id) === this) openPanelsById.delete(this.id);
    updatePageClasses();
    await super.close(...options);
    if (document.activeElement === document.body) this.#opener?.focus();
    return this;
  }

  protected listen(content: HTMLElement): void {
    // The window may be detached from the main page, and the page's own listener then gets none of its events.
    ignoreHeldKeys(content);
    content.addEventListener("pointerdown", () => (this.#justRefused = false));
    content.addEventListener("toggle", this.#raiseToFit.bind(this), { capture: true });
    content.addEventListener("input", ({ target }) => {
      if (isFormControl(target)) this.#form.markTyping(target);
    });
    content.addEventListener("change", ({ target }) => {
      if (isFormControl(target)) this.#saveField(target);
    });
    content.addEventListener("focusout", ({ target }) => {
      if (isFormControl(target)) this.#leaveField(target);
    });
    content.addEventListener("keyup", ({ target, key }) => {
      if (key === "Enter" && isFormControl(target) && target.matches("input")) this.#leaveField(target);
    });
    content.addEventListener("keydown", (event) => {
      this.#justRefused = false;
      // These keys must not reach Foundry, whose own bindings would cycle tokens and pause the game.
      if (["Tab", "Enter", " ", "Escape"].includes(event.key)) event.stopPropagation();
      if (event.key === "Escape") this.#onEscape(event);
      const enterGroup =
        event.key === "Enter" &&
        findClosestElement(event, "input[type=text]") &&
        findClosestElement(event, "[data-enter]");
      // Moving the focus to the main button commits the field, and the same Enter key then presses the button.
      if (enterGroup) enterGroup.querySelector<HTMLElement>(".dig-in-main")?.focus();
    });
    content.addEventListener("click", (event) => {
      const button = findClosestElement(event, "[data-do]");
      if (button) void this.#onButtonClick(button, event);
    });
    content.addEventListener("dragstart", (event) => {
      const chip = findClosestElement(event, CHIP_SELECTOR);
      if (this.#isBlocked) event.preventDefault();
      else if (chip) startChipDrag(event, chip);
    });
  }

  /** Discards what is being typed in the focused field, or closes the window if nothing is being typed. */
  #onEscape({ target, repeat, isComposing }: KeyboardEvent): void {
    if (repeat || isComposing) return;
    if (isFormControl(target) && this.#form.discardTyping(target)) this.refresh();
    else void this.close();
  }

  get #isBlocked(): boolean {
    return this.#justRefused || this.#form.holdsRefusedText;
  }

  #leaveField(control: FormControl): void {
    const outcome = this.#form.leave(control);
    if (outcome === "changed") this.#saveField(control);
    if (outcome === "same") this.refresh();
  }

  #saveField(control: FormControl): void {
    const [field = "", ...id] = control.name.split(":");
    const text = readControlText(control);
    this.#form.markSaving(control);
    this.#saveQueue = this.#saveQueue.then(async () => {
      try {
        await this.fields[field]?.(text, id.join(":"));
        this.#form.markSaved(control);
      } catch (error) {
        this.#justRefused = true;
        this.#form.markSaved(control, (error instanceof FieldError ? error : toRefusal(error)).message);
      }
      this.refresh();
    });
  }

  /**
   * Saves the refused fields again, because the cause may have passed, as when a GM has come back. Returns true if no
   * field is refused any more, and otherwise puts the focus on the first that is.
   */
  async #settleRefusedFields(): Promise<boolean> {
    const listRefused = (): FormControl[] => (this.rendered ? this.#form.listRefusedControls(this.element) : []);
    if (!this.#justRefused) for (const control of listRefused()) this.#saveField(control);
    await this.#saveQueue;
    const [first] = listRefused();
    first?.closest("details")?.toggleAttribute("open", true);
    first?.focus();
    return !this.#isBlocked;
  }

  async #onButtonClick(button: HTMLElement, click: MouseEvent): Promise<void> {
    const { do: action = "", id = "", repeats } = button.dataset;
    await handlePress(
      { key: [this.id, action, id].join(), click, button, repeats: repeats !== undefined },
      async () => {
        await this.#saveQueue;
        // A refused field blocks every button except those that change nothing.
        if (action !== "cancel" && action !== "help" && !(await this.#settleRefusedFields())) return;
        if (action !== "help") this.#form.clearErrors();
        const sharedAction = sharedActions[action];
        const ownAction = this.actions[action];
        if (!sharedAction && !ownAction) throw new Error(`The window has no action "${action}".`);
        await (sharedAction ? sharedAction(button, this.layout) : ownAction?.(id));
      },
    );
    this.refresh();
  }
}

export const listOpenPanels = (): Panel[] => [...openPanelsById.values()];

export async function closePanels(scene: Scene, ...keys: string[]): Promise<void> {
  const panels = listOpenPanels().filter(({ layout }) => layout.scene === scene && keys.includes(layout.key));
  await Promise.all(panels.map((panel) => panel.close()));
}
