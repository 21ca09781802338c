import { closePanels, type SharedActions } from "../framework/panel.js";
import { prepareNextFight } from "../preparation/between-fights.js";
import { openBoard } from "../preparation/board-window.js";
import { ReferenceWindow } from "../reference/reference.js";
import { WorkWindow } from "../works/work-window.js";
import { placeByButton } from "./drops.js";

export const SHARED_ACTIONS: SharedActions = {
  help: ({ dataset }) => new ReferenceWindow().showAt(dataset.id ?? ""),
  place: placeByButton,
  // The window that holds the button is closed, because the board would cover it.
  board: (_, { scene, key }) => scene && Promise.all([openBoard(scene), closePanels(scene, key)]),
  prepare: async (_, { scene }) => scene && (await prepareNextFight(scene)) && openBoard(scene),
  work: ({ dataset }, { scene }) => scene && new WorkWindow(scene, dataset.id ?? "").show(),
};
