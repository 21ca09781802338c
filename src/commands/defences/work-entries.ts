// This file builds the journal entries that open a work as it was set up.
import { computeStableId } from "../../foundry/ids.js";
import type { Ring } from "../../geometry/plane.js";
import type { WorkSetUp } from "../../storage/defences/defence.js";
import type { PreparedWork } from "../../storage/defences/snapshot.js";
import { type AnchoredHazard, WorkEntry } from "../../storage/works/entries.js";
import { requireValidInput } from "../refusal.js";
import { buildOpeningEntry } from "../works/new-works.js";

type SetUpOfWork = WorkSetUp & {
  hazards: (AnchoredHazard & { storey?: string | null; scattered?: boolean })[];
  links?: PreparedWork["links"];
};

/** Lists the entries with their ids. The first opens the work, and has the id `opened`. */
export function listSetUpEntries(
  scene: Scene,
  ids: { region: string; opened: string },
  work: SetUpOfWork,
  outline: Ring[],
): [string, WorkEntry][] {
  const { repeats, tools, art, gate, upgrade, hazards, links = [] } = work;
  const switches = {
    ...(repeats === false && { repeats }),
    ...(tools === false && { tools }),
    ...(art === false && { art }),
  };
  const onGround = hazards.filter(({ storey }) => !storey);
  const opening = buildOpeningEntry(scene, { ...work, id: ids.opened, hazards: onGround }, outline);
  const further: (WorkEntry | false | undefined)[] = [
    Object.keys(switches).length > 0 && { type: "edit", switches },
    upgrade && { type: "plan", plan: upgrade },
    gate && { type: "gate", state: gate },
    ...links.map(({ link, target }): WorkEntry => ({ type: "link", home: ids.region, link, target, on: true })),
    ...hazards.map(({ kind, u, v, storey }) => !!storey && { type: "hazard" as const, kind, u, v, storey }),
  ];
  return [opening, ...further.filter((entry) => !!entry)].map((entry, index) => [
    index === 0 ? ids.opened : computeStableId(ids.opened, "set-up", index),
    requireValidInput(WorkEntry, entry),
  ]);
}
