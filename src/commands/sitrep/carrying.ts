// These commands let a token take hold of the objective, let go of it, and leave the map.
import { sideOf } from "../../foundry/tokens.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { characterOfToken } from "../../state/characters.js";
import { isOnField } from "../../state/defeat.js";
import { lastKnownToken } from "../../state/deleted-tokens.js";
import { seesToken } from "../../state/seen/tokens.js";
import { viewerOf } from "../../state/seen/viewer.js";
import {
  canReach,
  isHandling,
  isNobodyLeft,
  loadOf,
  lostHolds,
  whyNotExtract,
  wouldSecure,
} from "../../state/sitrep/carrying.js";
import { hasLaterEvents } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { Id } from "../../storage/values.js";
import { command, type Context, needOwnToken } from "../command.js";
import { refuse } from "../refusal.js";
import { commitDeed, Later, needRunning } from "./shared.js";

/** Returns the running sitrep with the id of its objective, or refuses if the sitrep's mechanic is not a haul. */
function needHaul(context: Context): SitrepInPlay & { objective: string } {
  const inPlay = needRunning(context);
  const [objective] = inPlay.run.setup.objectives;
  return objective && isHaul(inPlay.run.setup) ? { ...inPlay, objective } : refuse("rules.other-mode");
}

export const handle = command({
  sender: "anyone",
  args: { token: Id, later: Later },
  run(context, args) {
    const token = needOwnToken(context, args.token);
    const inPlay = needHaul(context);
    const load = loadOf(inPlay);
    if (!load || !seesToken(load, viewerOf(context.user))) refuse("no-objective");
    const side = sideOf(token) ?? refuse("no-side", { name: token.name });
    if (isHandling(inPlay, token)) refuse("already-handling");
    if (!isOnField(token)) refuse("off-field");
    if (!canReach(context.scene, token, load)) refuse("too-far");
    const event = { type: "handle", objective: inPlay.objective, token: args.token, side } as const;
    return commitDeed(context, inPlay, token, event, args.later);
  },
});

export const release = command({
  sender: "anyone",
  args: { token: Id, later: Later },
  run(context, args) {
    const token = needOwnToken(context, args.token);
    const inPlay = needHaul(context);
    if (!isHandling(inPlay, token)) refuse("not-handling");
    return commitDeed(
      context,
      inPlay,
      token,
      { type: "release", objective: inPlay.objective, token: args.token },
      args.later,
    );
  },
});

export const noteLostHold = command({
  sender: "gm",
  args: { token: Id },
  run(context, args) {
    const inPlay = needHaul(context);
    const token = lastKnownToken(context.scene, args.token);
    if (!token || hasLaterEvents(inPlay) || !lostHolds(inPlay).includes(args.token)) refuse("moved-on");
    return commitDeed(context, inPlay, token, { type: "release", objective: inPlay.objective, token: args.token });
  },
});

export const extract = command({
  sender: "anyone",
  args: { token: Id, later: Later },
  run(context, args) {
    const token = needOwnToken(context, args.token);
    const inPlay = needHaul(context);
    const reason = whyNotExtract(inPlay, token);
    if (reason) refuse(reason);
    const event = {
      type: "extract",
      objective: inPlay.objective,
      token: args.token,
      character: characterOfToken(token).key,
      secures: wouldSecure(inPlay, token),
      last: isNobodyLeft(inPlay, token),
    } as const;
    return commitDeed(context, inPlay, token, event, args.later);
  },
});
