// This file defines the main window, which shows one page at a time under its tabs.
import { MODULE_ICON } from "./element.js";
import { NavigationBar } from "./navigation-bar.js";
import { findOpenWindow, PanelWindow } from "./panel-window.js";
import { Panel, type PanelHost } from "./panel.js";
import { panIfCovered } from "./panning.js";
import { type Corner, findFreeSide, findRememberedCorner } from "./placement.js";
import { createTabPage, findTabOfPage, rememberTabPage } from "./tabs.js";
import { findViewedScene } from "./viewport.js";

const KEY = "main";
export const MAIN_WINDOW_WIDTH = 440;

/** Holds the pages that keep their input while they are closed, by their keys. */
const keptPagesByKey = new Map<string, Panel>();

export const listKeptPages = (): Panel[] => [...keptPagesByKey.values()];

/** Returns the kept page with the same id if there is one, so that the user finds their choices as they left them. */
function resolveKeptPage(page: Panel): Panel {
  const { key, keepsInput } = page.layout;
  if (keepsInput && keptPagesByKey.get(key)?.id !== page.id) keptPagesByKey.set(key, page);
  return keptPagesByKey.get(key) ?? page;
}

async function confirmClosingAll(pages: Panel[]): Promise<boolean> {
  for (const page of pages.toReversed()) if (!(await page.confirmClose())) return false;
  return true;
}

class MainWindow extends PanelWindow {
  readonly #navigationBar = new NavigationBar(this);

  constructor() {
    super({
      key: KEY,
      icon: MODULE_ICON,
      position: { width: MAIN_WINDOW_WIDTH, ...findFreeSide(MAIN_WINDOW_WIDTH) },
      remembered: true,
    });
  }

  /** A page replaces an earlier one of its kind, so that Back never leads through a long row of works or tokens. */
  override open(page: Panel): Promise<Panel> {
    if (page.layout.isTabPage) return this.#openInPlaceOf(resolveKeptPage(page), () => true);
    return this.#openInPlaceOf(page, (other) => other.layout.key === page.layout.key);
  }

  async #openInPlaceOf(page: Panel, isReplaced: (other: Panel) => boolean): Promise<Panel> {
    const listReplaced = (): Panel[] => this.panels.filter((other) => other.id !== page.id && isReplaced(other));
    if (listReplaced().length > 0 && (!page.hasSubject() || !(await confirmClosingAll(listReplaced())))) return page;
    for (const other of listReplaced()) this.removePanel(other);
    const shown = await super.open(page);
    if (!this.front) await this.redraw();
    return shown;
  }

  protected override onPanelOpened(page: Panel): void {
    super.onPanelOpened(page);
    const { key, scene, isTabPage, listAreasToAvoid } = page.layout;
    if (isTabPage) rememberTabPage(key);
    // The window stays where it is, so that its tabs stay under the pointer. The map moves instead.
    if (scene) panIfCovered(scene, listAreasToAvoid?.() ?? []);
  }

  /**
   * A tab's page loses its subject when another scene is viewed, or when the sitrep starts or is reset. The tab then
   * shows what it has to offer now.
   */
  protected override removePanel(page: Panel, hasLostSubject = false): void {
    super.removePanel(page, hasLostSubject);
    const scene = findViewedScene();
    if (!hasLostSubject || !page.layout.isTabPage || !scene) return;
    const successor = createTabPage(scene, findTabOfPage(page.layout.key)?.id);
    if (successor && successor.id !== page.id) this.addPanel(resolveKeptPage(successor));
  }

  /** The close button closes every page. */
  override async close(): Promise<this> {
    if (!(await confirmClosingAll(this.panels))) return this;
    const [first, ...others] = this.panels;
    for (const page of others) this.removePanel(page);
    await first?.closeAtOnce();
    return this;
  }

  protected override listPanelsToDraw(): Panel[] {
    return [this.#navigationBar, ...super.listPanelsToDraw()];
  }
}

export const findMainWindow = (): PanelWindow | undefined => findOpenWindow(KEY);

/** Returns where the main window is, or where it would open. */
export function findMainWindowCorner(): Corner {
  const frame = findMainWindow()?.findFrame();
  if (!frame) return findRememberedCorner(KEY) ?? findFreeSide(MAIN_WINDOW_WIDTH);
  const { left, top } = frame.getBoundingClientRect();
  return { left, top };
}

/**
 * Closes the tab's own page. The main window stays open only if another page, such as an editor, lies over that one.
 */
export async function closeTabPage(): Promise<void> {
  await findMainWindow()
    ?.panels.find(({ layout }) => layout.isTabPage)
    ?.close();
}

/** A page is a panel that opens in the main window. */
export abstract class Page<View extends object> extends Panel<View> {
  protected override chooseHost(): PanelHost {
    return findMainWindow() ?? new MainWindow();
  }
}
