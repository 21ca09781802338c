import "../styles/module.css";
import { api } from "./api.js";
import { listen, tellGm } from "./commands/road.js";
import { announceToOthers } from "./reactions/announcements.js";
import { watchCombats } from "./reactions/combat.js";
import { watchObjectives } from "./reactions/objectives.js";
import { watchForTraps } from "./reactions/traps.js";
import { keepUp } from "./reactions/upkeep.js";
import { startSystem } from "./systems/system.js";
import { addButtons } from "./ui/buttons.js";
import { host, warnDuckedAttackers } from "./ui/host.js";
import { acceptDrops } from "./ui/map/drops.js";
import { drawOverlay } from "./ui/map/overlay.js";
import { addMenus } from "./ui/menus.js";
import { combatQuestions, prompt } from "./ui/prompts.js";
import { addTrackerLine } from "./ui/tracker.js";
import { announceAll, watchDocuments } from "./world/changes.js";
import { MODULE_ID } from "./world/module.js";
import { registerSettings } from "./world/settings.js";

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
  keepUp(async (scene) => (await import("./ui/cards/index.js")).postCards(scene));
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
