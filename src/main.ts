// This file is the module's entry point, and every hook is registered from here. No other file does anything merely by
// being imported.
import "../styles/module.css";
import { api } from "./api/api.js";
import { drawCardsForViewer } from "./cards/chat/chat-log.js";
import { cardsTask } from "./cards/chat/sync-cards.js";
import { tellGm } from "./commands/transport/notices.js";
import { listenOnSocket } from "./commands/transport/send.js";
import { MODULE_ID } from "./foundry/module.js";
import { registerSettings } from "./foundry/settings.js";
import { announceAll } from "./state/changes.js";
import { watchMoves } from "./sync/fighting/watch-moves.js";
import { watchDeletedWorks } from "./sync/preparation/watch-deleted-works.js";
import { callPublicHooks } from "./sync/public-hooks.js";
import { watchCarrying } from "./sync/sitrep/watch-carrying.js";
import { watchCombats } from "./sync/sitrep/watch-combats.js";
import { watchObjectives } from "./sync/sitrep/watch-objectives.js";
import { watchRoundEnds } from "./sync/sitrep/watch-round-ends.js";
import { SYNC_TASKS } from "./sync/tasks.js";
import { startUpkeep } from "./sync/upkeep.js";
import { watchDocuments } from "./sync/watch-documents.js";
import { watchPadding } from "./sync/watch-padding.js";
import { watchArrivals } from "./sync/works/watch-arrivals.js";
import { followWording, startSystem } from "./systems/active.js";
import { followCharacters } from "./ui/character/character-window.js";
import { adapterHost, warnDuckedAttackers } from "./ui/entry-points/adapter-host.js";
import { acceptDrops } from "./ui/entry-points/drops.js";
import { addHudButtons } from "./ui/entry-points/hud.js";
import { addMenus, addToolsWithoutCanvas } from "./ui/entry-points/menus.js";
import { combatQuestions, openPrompts } from "./ui/entry-points/prompts.js";
import { addSceneControls } from "./ui/entry-points/scene-controls.js";
import { SHARED_ACTIONS } from "./ui/entry-points/shared-actions.js";
import { addSheetButtons } from "./ui/entry-points/sheet-buttons.js";
import { addTrackerLine } from "./ui/entry-points/tracker.js";
import { ignoreHeldKeys } from "./ui/framework/gesture.js";
import { shareActions } from "./ui/framework/panel.js";
import { keepPanelsCurrent } from "./ui/framework/redrawing.js";
import { showCoverBetween } from "./ui/overlay/between.js";
import { drawOverlay } from "./ui/overlay/overlay.js";
import { makeWayForAttacks } from "./ui/preparation/attack.js";
import { tellOfProposals } from "./ui/preparation/proposals.js";
import { offerNewCombats } from "./ui/sitrep/combats.js";

function init(): void {
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
  registerSettings(() => {
    followWording();
    announceAll();
  });
  addMenus(async () => (await import("./self-check/window.js")).openSelfCheck());
  addSceneControls();
  addSheetButtons();
  addHudButtons();
  drawCardsForViewer();
  ignoreHeldKeys(document);
  addTrackerLine();
  // This watcher must run before upkeep handles a change of padding, or upkeep would find every token outside its work.
  watchPadding();
  // This watcher must run before any hook that reads a scene, so that the scene's cache is current by then.
  watchDocuments();
  shareActions(SHARED_ACTIONS);
  keepPanelsCurrent();
  followCharacters();

  offerNewCombats();
}

function start(): void {
  // The adapter starts first, because the game system decides who is destroyed, and therefore who has a slot.
  startSystem(adapterHost, tellGm);
  listenOnSocket();
  startUpkeep([...SYNC_TASKS, cardsTask]);
  watchCombats(combatQuestions);
  watchObjectives();
  watchMoves();
  watchCarrying();
  watchRoundEnds();
  watchArrivals();
  watchDeletedWorks();
  callPublicHooks();
  acceptDrops();
  addToolsWithoutCanvas();
  drawOverlay();
  showCoverBetween();
  warnDuckedAttackers();
  openPrompts();
  tellOfProposals();
  makeWayForAttacks();
  Hooks.on("userConnected", ({ isGM }) => {
    if (isGM) announceAll();
  });
  announceAll();
  Hooks.callAll("dig-in.ready", api);
}

Hooks.once("init", init);
// Dig In starts after the other modules' `ready` hooks, in which they may register an adapter or listen for
// `dig-in.ready`.
Hooks.once("ready", () => void Promise.resolve().then(start));
