// This file is the module's entry point, and every hook is registered from here. No other file does anything merely by
// being imported.
import "../styles/module.css";
import { api } from "./api/api.js";
import { watchChatLog } from "./cards/chat/chat-log.js";
import { cardsTask } from "./cards/chat/sync-cards.js";
import { tellGm } from "./commands/transport/notices.js";
import { listenOnSocket } from "./commands/transport/send.js";
import { MODULE_ID } from "./foundry/module.js";
import { registerSettings } from "./foundry/settings.js";
import { announceGlobalChange, trackScene } from "./state/changes.js";
import { carryOverOldFlags, needsCarryOver } from "./sync/carry-over.js";
import { watchMoves } from "./sync/fighting/watch-moves.js";
import { watchDeletedWorks } from "./sync/preparation/watch-deleted-works.js";
import { watchForPublicHooks } from "./sync/public-hooks.js";
import { watchAutomaticEvents } from "./sync/sitrep/watch-automatic-events.js";
import { watchCarrying } from "./sync/sitrep/watch-carrying.js";
import { watchCombats } from "./sync/sitrep/watch-combats.js";
import { watchForFall } from "./sync/sitrep/watch-fall.js";
import { watchObjectives } from "./sync/sitrep/watch-objectives.js";
import { watchRoundEnds } from "./sync/sitrep/watch-round-ends.js";
import { SYNC_TASKS } from "./sync/tasks.js";
import { startUpkeep } from "./sync/upkeep.js";
import { watchDocuments } from "./sync/watch-documents.js";
import { watchNeededScenes } from "./sync/watch-needed-scenes.js";
import { watchPadding } from "./sync/watch-padding.js";
import { watchTokenMarks } from "./sync/watch-token-marks.js";
import { watchArrivals } from "./sync/works/watch-arrivals.js";
import { applyWorldWording, startSystem } from "./systems/active.js";
import { adapterHost, watchDuckedAttackers } from "./ui/entry-points/adapter-host.js";
import { watchCanvasDrops } from "./ui/entry-points/drops.js";
import { addHudButtons } from "./ui/entry-points/hud.js";
import { addKeybinding } from "./ui/entry-points/keybinding.js";
import { addMenus, addToolsWithoutCanvas } from "./ui/entry-points/menus.js";
import { combatQuestions, watchForPrompts } from "./ui/entry-points/prompts.js";
import { addSceneControls } from "./ui/entry-points/scene-controls.js";
import { SHARED_ACTIONS } from "./ui/entry-points/shared-actions.js";
import { addSheetButtons } from "./ui/entry-points/sheet-buttons.js";
import { TABS } from "./ui/entry-points/tabs.js";
import { addTrackerLine } from "./ui/entry-points/tracker.js";
import { ignoreHeldKeys } from "./ui/framework/gesture.js";
import { registerSharedActions } from "./ui/framework/panel.js";
import { watchPanelDependencies } from "./ui/framework/redrawing.js";
import { registerTabs } from "./ui/framework/tabs.js";
import { watchHoveredCover } from "./ui/overlay/hovered-cover.js";
import { startOverlay } from "./ui/overlay/overlay.js";
import { watchProposals } from "./ui/preparation/proposals.js";
import { watchAttacks } from "./ui/preparation/watch-attacks.js";
import { watchCombatChoices } from "./ui/sitrep/combats.js";

function onInit(): void {
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
  registerSettings(() => {
    applyWorldWording();
    announceGlobalChange();
  });
  addMenus(async () => (await import("./self-check/window.js")).openSelfCheck());
  registerTabs(TABS);
  addSceneControls();
  addKeybinding();
  addSheetButtons();
  addHudButtons();
  watchChatLog();
  ignoreHeldKeys(document);
  addTrackerLine();
  // This watcher must run before upkeep handles a change of padding, or upkeep would find every token outside its work.
  watchPadding();
  // This watcher must run before any hook that reads a scene, so that the scene's cache is current by then.
  watchDocuments();
  registerSharedActions(SHARED_ACTIONS);
  watchPanelDependencies();

  watchCombatChoices();
}

async function onReady(): Promise<void> {
  // Nothing may be scored before this step, or the marks of an earlier release would be missing from the score.
  const isUpgrade = needsCarryOver();
  if (isUpgrade) await carryOverOldFlags().catch(console.error);
  // The adapter starts first, because the game system decides who is destroyed, and therefore who has a slot.
  startSystem(adapterHost, tellGm);
  listenOnSocket();
  startUpkeep([...SYNC_TASKS, cardsTask]);
  watchCombats(combatQuestions);
  watchObjectives();
  watchAutomaticEvents();
  watchTokenMarks();
  watchMoves();
  watchCarrying();
  watchRoundEnds();
  watchForFall();
  watchArrivals();
  watchDeletedWorks();
  watchForPublicHooks();
  watchCanvasDrops();
  addToolsWithoutCanvas();
  startOverlay();
  watchHoveredCover();
  watchDuckedAttackers();
  watchForPrompts();
  watchProposals();
  watchAttacks();
  Hooks.on("userConnected", ({ isGM }) => {
    if (isGM) announceGlobalChange();
  });
  // A scene that changed before now is tracked already, but the listeners above have yet to hear of it.
  announceGlobalChange();
  watchNeededScenes();
  // Upkeep brings the tokens of an earlier release up to date, and must do so before a game system draws them.
  if (isUpgrade) for (const scene of game.scenes) trackScene(scene);
  Hooks.callAll("dig-in.ready", api);
}

Hooks.once("init", onInit);
// Dig In starts after the other modules' `ready` hooks, in which they may register an adapter or listen for
// `dig-in.ready`.
Hooks.once("ready", () => void Promise.resolve().then(onReady));
