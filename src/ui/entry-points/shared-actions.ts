import { CHIP, dropOf } from "../framework/chips.js";
import { closePanels, type SharedActions } from "../framework/panel.js";
import { chosenSpot, needViewedScene, selectedTokens, targetedTokens } from "../framework/viewport.js";
import { prepareNextFight } from "../preparation/between-fights.js";
import { openBoard } from "../preparation/board-window.js";
import { Reference } from "../reference/reference.js";
import { WorkWindow } from "../works/work-window.js";
import { besideOthers, placeOnMap } from "./place.js";

/** A chip's button puts it at the selected token, or else in the middle of the view. */
function placeByButton(button: HTMLElement): Promise<unknown> {
  const drop = dropOf(button.closest(CHIP));
  const scene = needViewedScene();
  const [token] = [
    ...(drop.kind === "grenade" || drop.kind === "blast" ? targetedTokens(scene) : []),
    ...selectedTokens(scene),
  ];
  return placeOnMap(scene, drop, besideOthers(scene, drop, chosenSpot(scene, token)));
}

export const SHARED_ACTIONS: SharedActions = {
  help: ({ dataset }) => new Reference().showAt(dataset.id ?? ""),
  place: placeByButton,
  // The board would lie over the window that leads to it.
  board: (_, { scene, key }) => scene && Promise.all([openBoard(scene), closePanels(scene, key)]),
  prepare: async (_, { scene }) => scene && (await prepareNextFight(scene)) && openBoard(scene),
  work: ({ dataset }, { scene }) => scene && new WorkWindow(scene, dataset.id ?? "").show(),
};
