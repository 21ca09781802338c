import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { findClosestElement } from "../../foundry/interface/elements.js";
import { template } from "../../foundry/module.js";
import { type Actions, Panel, type PanelHost } from "./panel.js";
import { createTabPage, findTabOfPage, listOfferedTabs } from "./tabs.js";
import { findViewedScene, requireViewedScene } from "./viewport.js";

interface NavigationView {
  tabs: { id: string; label: string; icon: string; chosen: boolean }[];
  /** These are the pages of the chosen tab, if it has several and nothing is open over them. */
  pages: { id: string; label: string; chosen: boolean }[];
  canGoBack: boolean;
}

interface NavigationHost extends PanelHost {
  readonly panels: Panel[];
}

const TAB_STEPS_BY_KEY: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

function moveFocusAlongTabs(event: KeyboardEvent): void {
  const step = TAB_STEPS_BY_KEY[event.key];
  const tab = findClosestElement(event, "[role=tab]");
  if (!step || !tab) return;
  // The event stops here, because Foundry would otherwise move the selected token.
  event.stopPropagation();
  const tabs = [...(tab.parentElement?.querySelectorAll<HTMLElement>("[role=tab]") ?? [])];
  tabs.at((tabs.indexOf(tab) + step) % tabs.length)?.focus();
}

/** The navigation bar lies above the page in the main window. It has the tabs, their pages and the Back button. */
export class NavigationBar extends Panel<NavigationView> {
  constructor(readonly mainWindow: NavigationHost) {
    super({ key: "navigation", template: template("navigation"), dependsOn: [] });
  }

  protected override chooseHost(): PanelHost {
    return this.mainWindow;
  }

  protected override readonly actions: Actions = {
    tab: (id) => this.#switchTo(createTabPage(requireViewedScene(), id)),
    page: (key) =>
      this.#switchTo(
        findTabOfPage(key)
          ?.pages.find((page) => page.key === key)
          ?.create(requireViewedScene()),
      ),
    goBack: () => this.close(),
  };

  #switchTo(page: Panel | undefined): Promise<unknown> {
    return (page ?? refuse("moved-on")).show();
  }

  /** Escape on the bar closes the page below it. */
  override async close(): Promise<void> {
    await this.mainWindow.front?.close();
  }

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    content.addEventListener("keydown", moveFocusAlongTabs);
  }

  protected override view(): NavigationView {
    const scene = findViewedScene();
    const tabs = scene ? listOfferedTabs(scene) : [];
    const openKeys = this.mainWindow.panels.map(({ layout }) => layout.key);
    const chosenTab = tabs.find(({ pages }) => pages.some(({ key }) => key === openKeys[0]));
    const canGoBack = openKeys.length > 1;
    const pages = chosenTab && !canGoBack ? chosenTab.pages : [];
    return {
      tabs: tabs.map(({ id, icon }) => ({ id, icon, label: t(`Navigation.tab.${id}`), chosen: id === chosenTab?.id })),
      pages: pages.flatMap(({ key, label }) =>
        label ? { id: key, label: t(label), chosen: key === openKeys[0] } : [],
      ),
      canGoBack,
    };
  }
}
