import "../styles/module.css";
import { api } from "./api.js";
import { listen, tellGm } from "./commands/transport/send.js";
import { announceToOthers } from "./sync/watchers/public-hooks.js";
import { watchCombats } from "./sync/watchers/combats.js";
import { watchObjectives } from "./sync/watchers/objectives.js";
import { watchForTraps } from "./sync/watchers/traps.js";
import { keepUp } from "./sync/upkeep.js";
import { startSystem } from "./systems/system.js";
import { addButtons } from "./ui/entry-points/buttons.js";
import { host, warnDuckedAttackers } from "./ui/entry-points/adapter-host.js";
import { acceptDrops } from "./ui/entry-points/drops.js";
import { drawOverlay } from "./ui/overlay/overlay.js";
import { addMenus } from "./ui/entry-points/menus.js";
import { combatQuestions, prompt } from "./ui/entry-points/prompts.js";
import { addTrackerLine } from "./ui/entry-points/tracker.js";
import { announceAll, watchDocuments } from "./state/changes.js";
import { MODULE_ID } from "./foundry/module.js";
import { registerSettings } from "./foundry/settings.js";

Hooks.once("init", () => {
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
  registerSettings(announceAll);
  addMenus(async () => (await import("./self-check/window.js")).openSelfCheck());
  addButtons();
  addTrackerLine();
  watchDocuments();
});

async function start(): Promise<void> {
  // Who is destroyed, and so who has a place, depends on the game system.
  await startSystem(host, tellGm);
  listen();
  keepUp(async (scene) => (await import("./ui/entry-points/cards.js")).postCards(scene));
  watchCombats(combatQuestions);
  watchObjectives();
  watchForTraps();
  announceToOthers();
  acceptDrops();
  drawOverlay();
  warnDuckedAttackers();
  prompt();
  Hooks.on("userConnected", ({ isGM }) => {
    if (isGM) announceAll();
  });
  announceAll();
  Hooks.callAll("dig-in.ready", api);
}

Hooks.once("ready", () => void start());
