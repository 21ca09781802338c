// This file holds the main window's tabs. They are registered from outside, because the pages import the framework.
import type { Key, KeyIn } from "../../foundry/i18n.js";
import type { Panel } from "./panel.js";

interface TabPage {
  /** This is the key of the page's layout. */
  key: string;
  /** A tab with several pages shows this label on each page's button. */
  label?: Key;
  /** Returns whether this user has the page on this scene. The default is that everyone has it. */
  isOffered?: (scene: Scene) => boolean;
  create: (scene: Scene) => Panel;
}

export interface Tab {
  id: KeyIn<"Navigation.tab">;
  icon: string;
  pages: TabPage[];
}

let registeredTabs: Tab[] = [];
/** Maps each tab to the key of the page that it last showed, so that the tab opens there again. */
const lastPageKeysByTab = new Map<string, string>();

export function registerTabs(tabs: Tab[]): void {
  registeredTabs = tabs;
}

/** Lists the tabs that this user has on a scene, each with only the pages that they have. */
export const listOfferedTabs = (scene: Scene): Tab[] =>
  registeredTabs
    .map((tab) => ({ ...tab, pages: tab.pages.filter(({ isOffered }) => isOffered?.(scene) ?? true) }))
    .filter(({ pages }) => pages.length > 0);

export const findTabOfPage = (key: string): Tab | undefined =>
  registeredTabs.find(({ pages }) => pages.some((page) => page.key === key));

export function rememberTabPage(key: string): void {
  const tab = findTabOfPage(key);
  if (!tab) return;
  // The entry is moved to the end, so that the map's last key is the tab that was used last.
  lastPageKeysByTab.delete(tab.id);
  lastPageKeysByTab.set(tab.id, key);
}

export const findLastUsedTabId = (): string | undefined => [...lastPageKeysByTab.keys()].at(-1);

/** Creates the page that a tab last showed, or else its first. Returns undefined if this user lacks the tab. */
export function createTabPage(scene: Scene, tabId: string | undefined): Panel | undefined {
  const { pages = [] } = listOfferedTabs(scene).find(({ id }) => id === tabId) ?? {};
  return (pages.find(({ key }) => key === lastPageKeysByTab.get(tabId ?? "")) ?? pages[0])?.create(scene);
}
