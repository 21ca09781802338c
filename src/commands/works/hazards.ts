import * as v from "valibot";
import { snapToSpace } from "../../foundry/grid.js";
import { getRegionBounds } from "../../foundry/regions.js";
import { containsPoint, isSamePoint } from "../../geometry/plane.js";
import { getSeenHazardState } from "../../state/seen/hazards.js";
import { toViewer } from "../../state/seen/viewer.js";
import { toHazardAnchor } from "../../state/works/hazard-anchors.js";
import {
  countUnplaced,
  getTrapKind,
  isInHazardReach,
  listArmedTraps,
  listPlacedHazards,
  listScatteredMines,
} from "../../state/works/hazards.js";
import { listPendingTrapTests } from "../../state/works/trap-tests.js";
import { Id, PointSchema } from "../../storage/values.js";
import { HAZARDS, TrapStop } from "../../storage/works/entries.js";
import { WeaponArgument } from "../arguments.js";
import { checkSenderIsGm, command } from "../command.js";
import { requireKnownWork, requireOwnToken, requireWork } from "../lookups.js";
import { refuse } from "../refusal.js";
import { buildByPlayerField, commitToWork } from "../writes.js";

export const placeHazard = command({
  sender: "anyone",
  args: { work: Id, kind: v.picklist(HAZARDS), at: PointSchema, storey: v.optional(v.nullable(Id), null) },
  run(context, { kind, storey, ...args }) {
    const work = requireKnownWork(context, args.work);
    const { scene } = work;
    const region = work.regions.find(({ id }) => id === (storey ?? work.id)) ?? refuse("no-link");
    const at = snapToSpace(scene, args.at);
    const scattered = kind === "trap" ? listScatteredMines(work) : [];
    const isFull = countUnplaced(work, kind) === 0;
    const mineAtSpot = scattered.find((mine) => isSamePoint(mine, at));
    const replaces = (isFull ? (mineAtSpot ?? scattered[0]) : mineAtSpot)?.id;
    if (isFull && !replaces) refuse("none-left");
    // A pit is drawn where its work stands, so it cannot lie beside the work as a mine can.
    const isStrayPit = kind === "trap" && getTrapKind(work) === "pit" && !containsPoint(work.outline, at);
    if (isStrayPit || !isInHazardReach(scene, region, at)) refuse(isStrayPit ? "pit-outside" : "hazard-too-far");
    const isSpotTaken = listPlacedHazards(work, kind, work.plan).some(
      (other) => other.id !== replaces && other.region === region && isSamePoint(other, at),
    );
    if (isSpotTaken) refuse("spot-taken");
    const anchor = toHazardAnchor(scene, getRegionBounds(region), at);
    return commitToWork(context, work, {
      type: "hazard",
      kind,
      ...anchor,
      storey: region === work.region ? null : storey,
      ...(replaces && { replaces }),
      ...buildByPlayerField(context),
    });
  },
});

export const liftHazard = command({
  sender: "anyone",
  args: { work: Id, hazard: Id },
  run(context, { work: id, hazard }) {
    const work = requireKnownWork(context, id);
    const placed = work.hazards.get(hazard) ?? refuse("no-hazard");
    // Lifting a trap returns its grenade, so only the GM may lift a trap that has been found or has gone off.
    if (getSeenHazardState(work, placed, toViewer(context.user)) !== "set") checkSenderIsGm(context);
    return commitToWork(context, work, { type: "lift", hazard, ...buildByPlayerField(context) });
  },
});

/** Chooses the weapon that a work's traps and mines go off as. The work keeps a copy of it. */
export const setTrapWeapon = command({
  sender: "gm",
  args: { work: Id, weapon: WeaponArgument },
  run: (context, { work, weapon }) =>
    commitToWork(context, requireWork(context, work), { type: "trap-weapon", weapon }),
});

/** Opens the test for a token that has run into a trap. Once the test is rolled, the token is moved back to `stop`. */
export const meetTrap = command({
  sender: "gm",
  args: { work: Id, hazard: Id, token: Id, stop: v.optional(TrapStop), after: v.optional(Id) },
  run(context, { work: id, ...encounter }) {
    const work = requireWork(context, id);
    requireOwnToken(context, encounter.token);
    const isAlreadyWaiting = listPendingTrapTests(context.scene).some(
      ({ request }) => request.hazard === encounter.hazard && request.token === encounter.token,
    );
    if (isAlreadyWaiting || !listArmedTraps(work).some((trap) => trap.id === encounter.hazard)) refuse("no-hazard");
    return commitToWork(context, work, { type: "trap", ...encounter });
  },
});

/** Undoes a trap's test, and arms the trap again. Upkeep then takes back its blast. */
export const undoTrapTest = command({
  sender: "gm",
  args: { work: Id, request: Id },
  run(context, { work: id, request }) {
    const work = requireWork(context, id);
    if (work.requests.get(request)?.kind !== "trap") refuse("no-request");
    return commitToWork(context, work, { type: "strike", request });
  },
});

/** Reveals a spool of a hidden work's wire that a token has run into or, if `on` is false, hides it again. */
export const noticeWire = command({
  sender: "gm",
  args: { work: Id, hazard: Id, on: v.optional(v.boolean(), true) },
  run(context, { work: id, hazard, on }) {
    const work = requireWork(context, id);
    if (work.hazards.get(hazard)?.kind !== "wire") refuse("no-hazard");
    return commitToWork(context, work, { type: "notice-wire", hazard, on });
  },
});
