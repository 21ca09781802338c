// This file defines the panel, which is the unit of Dig In's interface: one template, with its fields and buttons.
import { toRefusal } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { findClosestElement } from "../../foundry/interface/elements.js";
import { renderTemplate } from "../../foundry/interface/templates.js";
import { MODULE_ID } from "../../foundry/module.js";
import type { Box } from "../../geometry/plane.js";
import { setSketch } from "../overlay/sketches.js";
import { CHIP_SELECTOR, startChipDrag } from "./chips.js";
import { createElement } from "./element.js";
import { type FormControl, isFormControl, PanelForm, readControlText } from "./form.js";
import { handlePress, ignoreHeldKeys } from "./gesture.js";
import { FieldError } from "./parse-fields.js";
import { findViewedScene } from "./viewport.js";

/**
 * Names something that a panel depends on, so that the panel is refreshed when it changes.
 * - `viewedScene`: the panel acts on the map in view, so it closes when the user looks at another scene.
 * - `selection`: the panel depends on which tokens are selected or targeted.
 * - `occupants`: the panel depends on who is in which works.
 * - `headcounts`: the panel depends on who is in which zones. A change to that only fills the panel's slots again.
 * - `sheets`: the panel depends on the sheet of any actor, even one with no token on the scene.
 * - `actors`: the panel depends on which actors the world has.
 * - `moves`: the panel depends on where any token stands.
 * - `walls`: the panel depends on which doors are open.
 * - `turn`: the panel depends on whose turn it is.
 */
type Dependency =
  "viewedScene" | "selection" | "occupants" | "headcounts" | "sheets" | "actors" | "moves" | "walls" | "turn";

/** While a panel with one of these modes is shown, the document's body has the class `dig-in-while-<mode>`. */
export const PANEL_MODES = ["drawing", "arranging", "scoring"] as const;

export interface PanelLayout {
  /**
   * The key names the kind of panel, and `subject` tells apart two panels of one kind, such as the pages of two works.
   */
  key: string;
  subject?: string;
  template: string;
  /** Changes to this scene redraw the panel. If no scene is given, changes to any scene do. */
  scene?: Scene;
  /** A change to any journal, token or setting redraws every panel. This lists what else the panel depends on. */
  dependsOn: Dependency[];
  /**
   * Fills the template's empty `data-slot` elements. They hold what changes too often for a full render each time. If
   * `changedIds` is given, only the rows with those ids can have changed.
   */
  fillSlots?: (content: HTMLElement, changedIds?: string[]) => void;
  mode?: (typeof PANEL_MODES)[number];
  /** Lists the parts of the map, in scene pixels, that should be in sight when the panel opens. */
  listAreasToAvoid?: () => Box[];
  /** A tab's own page replaces everything in the main window. Any other page opens over what is there. */
  isTabPage?: boolean;
  /** If this is true, the page keeps what the user chose when it is closed, until another scene is viewed. */
  keepsInput?: boolean;
  /** A question that the user did not bring about waits behind the one that they are answering. */
  isUnprompted?: boolean;
}

/** A host is the window that shows a panel. It holds a stack of panels, and shows the one in front. */
export interface PanelHost {
  readonly front: Panel | undefined;
  /** Shows the panel, or an earlier one with the same id. Returns whichever of the two is used. */
  open(panel: Panel): Promise<Panel>;
  dismiss(panel: Panel): Promise<void>;
  redraw(): Promise<void>;
  refresh(): void;
}

/** Maps each button's `data-do` to its handler, which is called with the button's `data-id`. */
export type Actions<Name extends string = string> = Record<Name, (id: string) => unknown>;
/**
 * Maps each field's name, up to the first colon, to its handler. The handler is called with the field's text and the
 * rest of the name. The text of a checkbox is "on" or empty.
 */
export type Fields = Record<string, (text: string, id: string) => unknown>;

/**
 * Holds the handlers of buttons that do the same in every panel. They are registered from outside, because they open
 * other panels, which this file cannot import.
 */
export type SharedActions = Record<string, (button: HTMLElement, layout: PanelLayout) => unknown>;

/** A refused field blocks every button but these, which either change nothing or replace what the fields hold. */
const ACTIONS_DESPITE_ERRORS = ["cancel", "help", "chooseWeapon", "browse"];

const sharedActions: SharedActions = {};

export function registerSharedActions(actions: SharedActions): void {
  Object.assign(sharedActions, actions);
}

/** A panel shows plain data. It is redrawn when the data changes, and closes when the data is gone. */
export abstract class Panel<View extends object = object> {
  /** Opening a second panel with the same id shows the first instead. */
  readonly id: string;
  /** The element outlives its place in a window, so that a page is as the user left it when they come back. */
  readonly element: HTMLElement = createElement("div", "dig-in-panel");
  /** The host is set by the window that holds the panel, and is undefined while the panel is closed. */
  host: PanelHost | undefined;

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
  /** Caches the view that `hasSubject` has just computed, so that the render that follows need not compute it again. */
  #nextView: View | null = null;

  constructor(readonly layout: PanelLayout) {
    const { key, subject, scene } = layout;
    this.id = [MODULE_ID, key, subject, scene && idOf(scene)].filter(Boolean).join("-");
    this.element.id = this.id;
  }

  /** Returns the template's context, or null once the panel's subject no longer exists. */
  protected abstract view(): View | null;

  /** Returns the window that the panel opens in. */
  protected abstract chooseHost(): PanelHost;

  /** The title is shown in the window's header while the panel is in front. */
  get title(): string {
    return t("Common.title");
  }

  get isShown(): boolean {
    return this.host?.front === this;
  }

  async show(): Promise<this> {
    return (await this.chooseHost().open(this)) as this;
  }

  /** Schedules a redraw, or closes the panel if its subject is gone. Several calls in a row cause one redraw. */
  refresh(): void {
    if (this.isShown) this.host?.refresh();
  }

  refreshSlots(changedIds: string[]): void {
    if (this.isShown) this.layout.fillSlots?.(this.element, changedIds);
  }

  #hasLostScene(): boolean {
    const { scene, dependsOn } = this.layout;
    if (!scene) return false;
    return !game.scenes.has(idOf(scene)) || (dependsOn.includes("viewedScene") && scene !== findViewedScene());
  }

  hasSubject(): boolean {
    this.#nextView = this.#hasLostScene() ? null : this.view();
    return !!this.#nextView;
  }

  async renderHtml(): Promise<string | null> {
    const view = this.#nextView ?? this.view();
    this.#nextView = null;
    return view && renderTemplate(this.layout.template, { gm: game.user.isGM, ...view });
  }

  draw(html: string): void {
    if (!this.element.hasChildNodes()) this.listen(this.element);
    this.#form.draw(this.element, html);
    this.layout.fillSlots?.(this.element);
    if (this.createMapMarks) setSketch(this.id, ...this.createMapMarks());
  }

  /** Creates what the panel shows on the map. The marks are replaced at each redraw, and removed when it closes. */
  protected createMapMarks?(): Element[];

  focus(): void {
    this.element.querySelector<HTMLElement>(":is(input:not([type=radio]), :checked, select, button)")?.focus();
  }

  /** Forgets any refused text, for a panel that has replaced the values of its fields. */
  protected clearFieldErrors(): void {
    this.#justRefused = false;
    this.#form.clearErrors();
  }

  /** Returns whether the panel may close. A panel with unsaved changes asks the user. */
  confirmClose(): Promise<boolean> {
    return Promise.resolve(true);
  }

  async close(): Promise<void> {
    if (await this.confirmClose()) await this.closeAtOnce();
  }

  /** Closes the panel without asking about anything that is unsaved. */
  async closeAtOnce(): Promise<void> {
    await this.host?.dismiss(this);
  }

  /** The host calls this when the panel has closed, and says whether that was because its subject is gone. */
  onClosed?(hasLostSubject: boolean): void;

  protected listen(content: HTMLElement): void {
    // The window may be detached from the main document, whose own listener then gets none of its events.
    ignoreHeldKeys(content);
    content.addEventListener("pointerdown", () => (this.#justRefused = false));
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
      if (enterGroup) enterGroup.querySelector<HTMLElement>(".dig-in-main, [data-submits]")?.focus();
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

  /** Discards what is being typed in the focused field, or closes the panel if nothing is being typed. */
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
  async #retryRefusedFields(): Promise<boolean> {
    const listRefused = (): FormControl[] => (this.isShown ? this.#form.listRefusedControls(this.element) : []);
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
        if (!ACTIONS_DESPITE_ERRORS.includes(action) && !(await this.#retryRefusedFields())) return;
        if (action !== "help") this.#form.clearErrors();
        const sharedAction = sharedActions[action];
        const ownAction = this.actions[action];
        if (!sharedAction && !ownAction) throw new Error(`The panel has no action "${action}".`);
        await (sharedAction ? sharedAction(button, this.layout) : ownAction?.(id));
      },
    );
    this.refresh();
  }
}
