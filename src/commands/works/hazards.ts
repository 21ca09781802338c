import * as v from "valibot";
import { snap } from "../../foundry/grid.js";
import { boundsOfRegion } from "../../foundry/regions.js";
import { isSamePoint } from "../../geometry/plane.js";
import { seenState } from "../../state/seen/hazards.js";
import { viewerOf } from "../../state/seen/viewer.js";
import { anchorOf, armedTraps, hazardsOf, inReach, scatteredMines, unplaced } from "../../state/works/hazards.js";
import { Id, PointSchema } from "../../storage/values.js";
import { HAZARDS, Stop } from "../../storage/works/entries.js";
import { requestsOfKind } from "../../storage/works/record.js";
import { command, commit, needGm, needKnownWork, needOwnToken, needWork } from "../command.js";
import { refuse } from "../refusal.js";

export const placeHazard = command({
  sender: "anyone",
  args: { work: Id, kind: v.picklist(HAZARDS), at: PointSchema, storey: v.optional(v.nullable(Id), null) },
  run(context, { kind, storey, ...args }) {
    const work = needKnownWork(context, args.work);
    const { scene } = work;
    const region = work.regions.find(({ id }) => id === (storey ?? work.id)) ?? refuse("no-link");
    const at = snap(scene, args.at);
    const scattered = kind === "trap" ? scatteredMines(work) : [];
    const isFull = unplaced(work, kind) === 0;
    const mineAtSpot = scattered.find((mine) => isSamePoint(mine, at));
    const replaces = (isFull ? (mineAtSpot ?? scattered[0]) : mineAtSpot)?.id;
    if (isFull && !replaces) refuse("none-left");
    if (!inReach(scene, region, at)) refuse("hazard-too-far");
    const isSpotTaken = hazardsOf(work, kind, work.plan).some(
      (other) => other.id !== replaces && other.region === region && isSamePoint(other, at),
    );
    if (isSpotTaken) refuse("spot-taken");
    const anchor = anchorOf(scene, boundsOfRegion(region), at);
    return commit(context, work, {
      type: "hazard",
      kind,
      ...anchor,
      storey: region === work.region ? null : storey,
      ...(replaces && { replaces }),
    });
  },
});

export const liftHazard = command({
  sender: "anyone",
  args: { work: Id, hazard: Id },
  run(context, { work: id, hazard }) {
    const work = needKnownWork(context, id);
    const placed = work.hazards.get(hazard) ?? refuse("no-hazard");
    // Lifting a trap returns its grenade, so only the GM may lift a trap that has been found or has gone off.
    if (seenState(work, placed, viewerOf(context.user)) !== "set") needGm(context);
    return commit(context, work, { type: "lift", hazard });
  },
});

/** Opens the test for a token that has run into a trap. Once the test is rolled, the token is moved back to `stop`. */
export const meetTrap = command({
  sender: "gm",
  args: { work: Id, hazard: Id, token: Id, stop: v.optional(Stop) },
  run(context, { work: id, ...encounter }) {
    const work = needWork(context, id);
    needOwnToken(context, encounter.token);
    const isAlreadyWaiting = requestsOfKind(work, "trap").some(
      ({ hazard, waiting }) => hazard === encounter.hazard && waiting.includes(encounter.token),
    );
    if (isAlreadyWaiting || !armedTraps(work).some((trap) => trap.id === encounter.hazard)) refuse("no-hazard");
    return commit(context, work, { type: "trap", ...encounter });
  },
});

/** Undoes a trap's test, and arms the trap again. */
export const undoTrapTest = command({
  sender: "gm",
  args: { work: Id, request: Id },
  run(context, { work: id, request }) {
    const work = needWork(context, id);
    if (work.requests.get(request)?.kind !== "trap") refuse("no-request");
    return commit(context, work, { type: "strike", request });
  },
});
