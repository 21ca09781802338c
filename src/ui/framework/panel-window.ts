// This file connects panels to Foundry's windows, and tracks which of them are open.
import { MODULE_ID } from "../../foundry/module.js";
import { setSketch } from "../overlay/sketches.js";
import { type Panel, PANEL_MODES, type PanelHost } from "./panel.js";
import { findClearCorner, findRememberedCorner, findTopWithRoom, rememberDrags } from "./placement.js";

export interface WindowLayout {
  /** Only one window with this key is open at a time. */
  key: string;
  icon: string;
  position: { width: number; top?: number; left?: number };
  /** If this is true, the window opens where this user last dragged it. */
  remembered?: boolean;
  /** If this is true, the window opens where it hides the least of the other windows and of what its panel is about. */
  avoidsAreas?: boolean;
}

const openWindowsByKey = new Map<string, PanelWindow>();

export const findOpenWindow = (key: string): PanelWindow | undefined => openWindowsByKey.get(key);

/** Lists the panels of every open window, including those that another panel covers. */
export const listOpenPanels = (): Panel[] => [...openWindowsByKey.values()].flatMap(({ panels }) => panels);

export async function closePanels(scene: Scene, ...keys: string[]): Promise<void> {
  const panels = listOpenPanels().filter(({ layout }) => layout.scene === scene && keys.includes(layout.key));
  await Promise.all(panels.map((panel) => panel.close()));
}

/**
 * Sets a class on the document's body for the mode of each panel that is shown, and for the main window. A selector
 * such as `body:has(…)` would need no class, but would slow down every change to the document, including Foundry's own.
 */
function updateModeClasses(): void {
  const modes = [...openWindowsByKey.values()].map(({ front }) => front?.layout.mode);
  for (const mode of PANEL_MODES) document.body.classList.toggle(`dig-in-while-${mode}`, modes.includes(mode));
  document.body.classList.toggle("dig-in-while-main-is-open", openWindowsByKey.has("main"));
}

/** Holds each panel that a render draws, with its markup. */
type RenderedPanels = { panel: Panel; html: string | null }[];

/** This window holds a stack of panels and shows the last of them. It closes when none is left. */
export class PanelWindow extends foundry.applications.api.ApplicationV2 implements PanelHost {
  panels: Panel[] = [];

  #isRefreshScheduled = false;
  #isPlaced = false;
  #isClosed = false;
  /** If the window was opened by keyboard, this button opened it, and gets the focus back when the window closes. */
  readonly #opener = findKeyboardOpener();
  /** Maps each panel that was opened by keyboard to the button that gets the focus back when that panel closes. */
  readonly #openersByPanel = new WeakMap<Panel, HTMLElement>();
  /** The browser forgets how far an element was scrolled when it leaves the document, so that is kept here. */
  readonly #scrollTopsByPanel = new WeakMap<Panel, number>();
  #drawnFront: Panel | undefined;

  constructor(readonly layout: WindowLayout) {
    const { key, icon, position, remembered } = layout;
    super({
      classes: [MODULE_ID, `${MODULE_ID}-window`, `${MODULE_ID}-${key}-window`],
      window: { icon: `fa-solid fa-${icon}` },
      position: { ...position, ...(remembered && findRememberedCorner(key)) },
    });
  }

  get front(): Panel | undefined {
    return this.panels.at(-1);
  }

  /** Returns the window's element while it is on screen. Foundry's `rendered` would be false during each render. */
  findFrame(): HTMLElement | undefined {
    const frame = this.#drawnFront?.element.closest<HTMLElement>(".dig-in-window");
    return frame?.isConnected ? frame : undefined;
  }

  override get title(): string {
    return this.front?.title ?? "";
  }

  async open(requested: Panel): Promise<Panel> {
    // Foundry animates a closing window, and its tabs can still be pressed meanwhile. Those open a new window.
    if (this.#isClosed) return requested.show();
    const panel = this.panels.find(({ id }) => id === requested.id) ?? requested;
    if (!panel.hasSubject()) return panel;
    const opener = findKeyboardOpener();
    const wasShown = panel.isShown;
    if (opener && !panel.host) this.#openersByPanel.set(panel, opener);
    this.addPanel(panel, requested.layout.isUnprompted);
    await this.render({ force: true, window: { title: this.title } });
    if (!panel.isShown) return panel;
    if (!wasShown) this.onPanelOpened(panel);
    this.bringToFront();
    // A tab keeps the focus, so that the user can go on to the next tab.
    if (opener && opener.role !== "tab") panel.focus();
    return panel;
  }

  /** A panel that waits its turn goes behind the others, or stays where it is if it is open already. */
  protected addPanel(panel: Panel, waitsItsTurn = false): void {
    if (!waitsItsTurn) this.panels = [...this.panels.filter((other) => other !== panel), panel];
    else if (!this.panels.includes(panel)) this.panels = [panel, ...this.panels];
    panel.host = this;
    openWindowsByKey.set(this.layout.key, this);
  }

  protected removePanel(panel: Panel, hasLostSubject = false): void {
    this.panels = this.panels.filter((other) => other !== panel);
    panel.host = undefined;
    setSketch(panel.id);
    panel.onClosed?.(hasLostSubject);
  }

  /** Places the window when its first panel has opened. */
  protected onPanelOpened(panel: Panel): void {
    if (this.#isPlaced) return;
    this.#isPlaced = true;
    const { key, remembered, avoidsAreas } = this.layout;
    if (remembered) rememberDrags(key, this.element);
    if (!avoidsAreas || (remembered && findRememberedCorner(key))) return;
    const corner = findClearCorner(this.element, panel.layout.listAreasToAvoid?.() ?? []);
    if (corner) this.setPosition(corner);
  }

  async dismiss(panel: Panel): Promise<void> {
    this.removePanel(panel);
    await this.redraw();
    if (document.activeElement !== document.body) return;
    const opener = this.front ? this.#openersByPanel.get(panel) : this.#opener;
    if (opener?.isConnected) opener.focus();
    else if (opener) this.front?.focus();
  }

  refresh(): void {
    if (this.#isRefreshScheduled) return;
    this.#isRefreshScheduled = true;
    setTimeout(() => {
      this.#isRefreshScheduled = false;
      if (this.front) void this.redraw();
    });
  }

  /** Drops the panels in front whose subjects are gone, and then draws the next one or closes the window. */
  async redraw(): Promise<void> {
    while (this.front && !this.front.hasSubject()) this.removePanel(this.front, true);
    if (this.front) {
      await this.render({ window: { title: this.title } });
      return;
    }
    this.#isClosed = true;
    if (findOpenWindow(this.layout.key) === this) openWindowsByKey.delete(this.layout.key);
    updateModeClasses();
    await super.close();
  }

  /**
   * Foundry calls this for the close button. Only the panel in front closes, because the others still need answers.
   */
  override async close(): Promise<this> {
    await this.front?.close();
    return this;
  }

  protected listPanelsToDraw(): Panel[] {
    return this.panels.slice(-1);
  }

  protected override _renderHTML(): Promise<RenderedPanels> {
    return Promise.all(this.listPanelsToDraw().map(async (panel) => ({ panel, html: await panel.renderHtml() })));
  }

  protected override _replaceHTML(rendered: RenderedPanels, content: HTMLElement): void {
    const front = rendered.at(-1)?.panel;
    // If another panel has come to the front during this render, a render for that one is on its way.
    if (!front?.isShown || rendered.some(({ html }) => html === null)) return;
    if (!content.hasChildNodes()) content.addEventListener("toggle", this.#raiseToFit.bind(this), { capture: true });
    for (const { panel, html } of rendered) panel.draw(html ?? "");
    if (front !== this.#drawnFront) this.#swapFront(front, rendered, content);
  }

  protected override _onRender(): Promise<void> {
    this.#raiseToFit();
    return Promise.resolve();
  }

  #swapFront(front: Panel, rendered: RenderedPanels, content: HTMLElement): void {
    const findBody = ({ element }: Panel): Element | null => element.querySelector(".dig-in-body");
    const previous = this.#drawnFront;
    if (previous) this.#scrollTopsByPanel.set(previous, findBody(previous)?.scrollTop ?? 0);
    previous?.element.remove();
    content.append(...rendered.map(({ panel }) => panel.element).filter((element) => !content.contains(element)));
    const scrollTop = this.#scrollTopsByPanel.get(front);
    if (scrollTop) findBody(front)?.scrollTo({ top: scrollTop });
    content.parentElement?.setAttribute("data-panel", front.layout.key);
    this.#drawnFront = front;
    updateModeClasses();
  }

  #raiseToFit(): void {
    const frame = this.findFrame();
    const top = frame && findTopWithRoom(frame);
    if (top) this.setPosition({ top });
  }
}

function findKeyboardOpener(): HTMLElement | null {
  return document.querySelector<HTMLElement>("button:focus-visible");
}
