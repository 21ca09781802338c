import { fullKey, type KeyIn } from "../../foundry/i18n.js";
import { MODULE_ID } from "../../foundry/module.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { BlastPage } from "../fighting/blast-page.js";
import { VolleyPage } from "../fighting/volley-page.js";
import { MODULE_ICON } from "../framework/element.js";
import { createTabPage } from "../framework/tabs.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { requireViewedScene } from "../framework/viewport.js";
import { LibraryPage } from "../library/library-page.js";
import { openBoard } from "../preparation/board-page.js";
import { openSitrep } from "../sitrep/open.js";
import { RunningSitrepPage } from "../sitrep/running-page.js";
import { ZonesPage } from "../sitrep/setup/zones-page.js";
import { WavesPage } from "../waves/waves-page.js";
import { Builder } from "../works/planning/builder.js";
import { WorksList } from "../works/works-list.js";

interface Tool {
  name: KeyIn<"Tool">;
  icon: string;
  gmOnly?: boolean;
  open: (scene: Scene) => unknown;
}

/** Opens the scoreboard of a sitrep that has started, and for the GM also the tab in which it can be corrected. */
async function openSitrepTools(scene: Scene): Promise<void> {
  if (game.user.isGM && findSeenInPlay(scene)) await new RunningSitrepPage(scene).show();
  await openSitrep(scene);
}

/** `api.open` takes these names. */
export const OPENERS_BY_API_NAME = {
  builder: (scene: Scene): unknown => new Builder(scene).show(),
  works: (scene: Scene): unknown => new WorksList(scene).show(),
  sitrep: openSitrep,
  board: openBoard,
  library: (scene: Scene): unknown => new LibraryPage(scene).show(),
  waves: (scene: Scene): unknown => new WavesPage(scene).show(),
  zones: (scene: Scene): unknown => new ZonesPage(scene).show(),
  volley: (scene: Scene): unknown => new VolleyPage(scene).show(),
  blast: (scene: Scene): unknown => new BlastPage(scene).show(),
};

/** Each tool has a button among the token controls. From these, every page of the main window is one more click. */
const TOOLS: Tool[] = [
  { name: "builder", icon: MODULE_ICON, open: OPENERS_BY_API_NAME.builder },
  { name: "works", icon: "shield-halved", open: OPENERS_BY_API_NAME.works },
  { name: "enemy", icon: "people-group", gmOnly: true, open: (scene) => createTabPage(scene, "enemy")?.show() },
  { name: "sitrep", icon: "flag", open: openSitrepTools },
];

export const listOwnTools = (): Tool[] => TOOLS.filter(({ gmOnly }) => game.user.isGM || !gmOnly);

export function openOnViewedScene(open: (scene: Scene) => unknown): void {
  void tryOrWarn(() => open(requireViewedScene()));
}

export function addSceneControls(): void {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    for (const tool of listOwnTools()) {
      const name = `${MODULE_ID}-${tool.name}`;
      tokens.tools[name] = {
        name,
        title: fullKey(`Tool.${tool.name}`),
        icon: `fa-solid fa-${tool.icon}`,
        order: Object.keys(tokens.tools).length + 1,
        button: true,
        onChange: () => {
          openOnViewedScene(tool.open);
        },
      };
    }
  });
}
