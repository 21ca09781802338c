import type { SiegeAction } from "../../storage/works/record.js";
import { derived } from "../derived.js";
import type { Work } from "../works/work.js";
import { listWorks } from "../works/works.js";

export interface WorkAction {
  work: Work;
  action: SiegeAction;
}

/** Lists every action at the scene's works that has not been undone. */
export const listActions = derived(
  (scene: Scene) => [listWorks(scene)],
  (scene): WorkAction[] => listWorks(scene).flatMap((work) => work.actions.map((action) => ({ work, action }))),
);

export const findAction = (scene: Scene, id: string): WorkAction | undefined =>
  listActions(scene).find(({ action }) => action.id === id);
