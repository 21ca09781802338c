import * as v from "valibot";
import { snap } from "../../foundry/grid.js";
import { distance } from "../../geometry/plane.js";
import { anchorOf, armedTraps, hazardsOf, inReach, unplaced } from "../../state/works/hazards.js";
import { lacksScale, occupantsNear } from "../../state/works/sumps.js";
import { worksOf } from "../../state/works/works.js";
import { Metres } from "../../storage/scene-entries.js";
import { Id, PointSchema } from "../../storage/values.js";
import { HAZARDS } from "../../storage/works/entries.js";
import { Ids } from "../arguments.js";
import { command, commit, commitToScene, needGm, needKnownWork, needOwnToken, needWork } from "../command.js";
import { refuse } from "../refusal.js";

export const placeHazard = command(
  "anyone",
  { work: Id, kind: v.picklist(HAZARDS), at: PointSchema, storey: v.optional(v.nullable(Id), null) },
  (context, { kind, storey, ...args }) => {
    const work = needKnownWork(context, args.work);
    const { scene } = work;
    const region = work.regions.find(({ id }) => id === (storey ?? work.id)) ?? refuse("no-link");
    if (unplaced(work, kind) === 0) refuse("none-left");
    const at = snap(scene, args.at);
    if (!inReach(scene, region, at)) refuse("hazard-too-far");
    const taken = hazardsOf(work, kind, work.plan).some((other) => other.region === region && distance(other, at) < 2);
    if (taken) refuse("spot-taken");
    const anchor = anchorOf(scene, region, at);
    return commit(context, work, { type: "hazard", kind, ...anchor, storey: region === work.region ? null : storey });
  },
);

export const liftHazard = command("anyone", { work: Id, hazard: Id }, (context, { work: id, hazard }) => {
  const work = needKnownWork(context, id);
  // Lifting gives the grenade back, which only the GM may do for one that has been found or has gone off.
  if ((work.hazards.get(hazard) ?? refuse("no-hazard")).state !== "set") needGm(context);
  return commit(context, work, { type: "lift", hazard });
});

export const meetTrap = command("gm", { work: Id, hazard: Id, token: Id }, (context, { work: id, hazard, token }) => {
  const work = needWork(context, id);
  needOwnToken(context, token);
  if (!armedTraps(work).some((trap) => trap.id === hazard)) refuse("no-hazard");
  return commit(context, work, { type: "trap", hazard, token });
});

export const landGrenade = command("anyone", { work: Id, at: PointSchema }, (context, { work: id, at }) => {
  const work = needWork(context, id);
  if (lacksScale(work)) refuse("no-scale");
  const tokens = occupantsNear(work, at);
  if (tokens.length === 0) refuse("no-sump");
  return commit(context, work, { type: "grenade", tokens, at: snap(work.scene, at) });
});

/** Those who will not spend their reaction on a grenade say so, and nobody waits for them. */
export const keepReaction = command("anyone", { request: Id, tokens: Ids }, (context, { request, tokens }) => {
  for (const token of tokens) needOwnToken(context, token);
  const work = worksOf(context.scene).find(({ requests }) => requests.get(request)?.kind === "grenade");
  return commit(context, work ?? refuse("no-request"), { type: "decline", request, tokens });
});

export const setScale = command("gm", { metres: Metres }, (context, { metres }) =>
  commitToScene(context, { type: "scale", metres }),
);
