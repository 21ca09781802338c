import { allOf } from "../../geometry/plane.js";
import { knownWorks } from "../../state/seen/works.js";
import { CHIP, dropOf } from "../framework/chips.js";
import { closePanels, type SharedActions } from "../framework/panel.js";
import { keepInSight, spotInSight, surroundings } from "../framework/sight.js";
import { needViewedScene, selectedTokens, targetedTokens } from "../framework/viewport.js";
import { prepareNextFight } from "../preparation/between-fights.js";
import { openBoard } from "../preparation/board-window.js";
import { Reference } from "../reference/reference.js";
import { WorkWindow } from "../works/work-window.js";
import { besideOthers, placeOnMap } from "./place.js";

/** A chip's button puts it at the selected token, or else near the middle of the view, and shows what it made. */
async function placeByButton(button: HTMLElement): Promise<void> {
  const drop = dropOf(button.closest(CHIP));
  const scene = needViewedScene();
  const [token] = [
    ...(drop.kind === "grenade" || drop.kind === "blast" ? targetedTokens(scene) : []),
    ...selectedTokens(scene),
  ];
  const spot = besideOthers(scene, drop, spotInSight(scene, token));
  const before = knownWorks(scene).map(({ id }) => id);
  await placeOnMap(scene, drop, spot);
  const made = knownWorks(scene).flatMap(({ id, bounds }) => (before.includes(id) ? [] : bounds));
  await keepInSight(scene, made.length > 0 ? allOf(made) : surroundings(scene, spot));
}

export const SHARED_ACTIONS: SharedActions = {
  help: ({ dataset }) => new Reference().showAt(dataset.id ?? ""),
  place: placeByButton,
  // The board would lie over the window that leads to it.
  board: (_, { scene, key }) => scene && Promise.all([openBoard(scene), closePanels(scene, key)]),
  prepare: async (_, { scene }) => scene && (await prepareNextFight(scene)) && openBoard(scene),
  work: ({ dataset }, { scene }) => scene && new WorkWindow(scene, dataset.id ?? "").show(),
};
