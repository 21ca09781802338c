// This file builds the GM's preview of a volley. Nobody else is shown a volley before it is rolled.
import { groupBy } from "../../rules/group-by.js";
import type { Protection } from "../../rules/works/protection.js";
import type { IdleReason } from "../../storage/volleys.js";
import { getAttackRule } from "../../systems/volleys.js";
import { aimVolley, aimVolleyAtSection, type VolleyOrder } from "../fighting/volley-aim.js";
import { VolleyWear } from "../fighting/volley-wear.js";
import { listVolleys } from "../fighting/volleys.js";
import { listBreakables } from "../siege/breakables.js";
import { findWork } from "../works/works.js";
import { type BreakableTarget, getBreakableId } from "./siege.js";
import { getCurrentViewer } from "./viewer.js";

export interface VolleyPreview {
  /** The list has the name of the weapon of each attack. */
  weapons: string[];
  /** `shelters` has the cover that each of the attacks on the token would meet. */
  targets: { token: TokenDocument; shelters: (Protection | null)[] }[];
  idle: IdleReason[];
  assumesDefence: boolean;
}

export interface PreviewOrder extends Omit<VolleyOrder, "work"> {
  work?: string;
  section?: Pick<BreakableTarget, "id">;
}

export function previewVolley(scene: Scene, { work: workId, section, ...rest }: PreviewOrder): VolleyPreview {
  if (!getCurrentViewer().isGM) return { weapons: [], targets: [], idle: [], assumesDefence: false };
  const work = findWork(scene, workId ?? "");
  const order = { ...rest, work };
  const breakable = work && section && listBreakables(work).find((other) => getBreakableId(other) === section.id);
  if (breakable) {
    const { aimed, idle } = aimVolleyAtSection(scene, order, breakable);
    return { weapons: aimed.map(({ attack }) => attack.name), targets: [], idle, assumesDefence: false };
  }

  const { aimed, idle } = aimVolley(scene, order);
  const wear = new VolleyWear(scene);
  return {
    weapons: aimed.map(({ attack }) => attack.name),
    targets: [...groupBy(aimed, ({ target }) => target)].map(([token, shots]) => ({
      token,
      shelters: shots.map((shot) => wear.findCover(shot)),
    })),
    idle,
    assumesDefence: getAttackRule().usualDefence !== null && aimed.some(({ isDefenceAssumed }) => isDefenceAssumed),
  };
}

export const findLastVolleyId = (scene: Scene): string | undefined => listVolleys(scene).at(-1)?.id;
