// These commands let a token take hold of the objective, let go of it, and leave the map.
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { getTokenCharacter } from "../../state/characters/identity.js";
import { isOnField } from "../../state/characters/in-fight.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { findLastKnownToken } from "../../state/deleted-tokens.js";
import { seesToken } from "../../state/seen/tokens.js";
import { toViewer } from "../../state/seen/viewer.js";
import { canReachLoad, findLoad, isHandling, listLostHandlers } from "../../state/sitrep/carrying.js";
import { isNobodyLeft, whyNotExtract, wouldSecureLoad } from "../../state/sitrep/extraction.js";
import { hasLaterEvents } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import type { CharacterEvent } from "../../storage/sitrep/entries.js";
import { Id } from "../../storage/values.js";
import { command, type CommandContext } from "../command.js";
import { requireOwnToken } from "../lookups.js";
import { refuse } from "../refusal.js";
import { commitCharacterEvent, LaterEventsArgument } from "./event-timing.js";
import { requireRunningSitrep } from "./shared.js";

/** Returns the running sitrep with the id of its objective, or refuses if its objective is not one that is carried. */
function requireHaulSitrep(context: CommandContext): SitrepInPlay & { objective: string } {
  const inPlay = requireRunningSitrep(context);
  const [objective] = inPlay.run.setup.objectives;
  return objective && isHaul(inPlay.run.setup) ? { ...inPlay, objective } : refuse("rules.other-mode");
}

export const handle = command({
  sender: "anyone",
  args: { token: Id, later: LaterEventsArgument },
  run(context, args) {
    const token = requireOwnToken(context, args.token);
    const inPlay = requireHaulSitrep(context);
    const load = findLoad(inPlay);
    if (!load || !seesToken(load, toViewer(context.user))) refuse("no-objective");
    const side = findTokenSide(token) ?? refuse("no-side", { name: token.name });
    if (isHandling(inPlay, token)) refuse("already-handling");
    if (!isOnField(token)) refuse("off-field");
    if (!canReachLoad(context.scene, token, load)) refuse("too-far");
    const event = { type: "handle", objective: inPlay.objective, token: args.token, side } as const;
    return commitCharacterEvent(context, inPlay, token, event, args.later);
  },
});

const buildRelease = ({ objective }: { objective: string }, token: string): CharacterEvent => ({
  type: "release",
  objective,
  token,
});

export const release = command({
  sender: "anyone",
  args: { token: Id, later: LaterEventsArgument },
  run(context, args) {
    const token = requireOwnToken(context, args.token);
    const inPlay = requireHaulSitrep(context);
    if (!isHandling(inPlay, token)) refuse("not-handling");
    return commitCharacterEvent(context, inPlay, token, buildRelease(inPlay, args.token), args.later);
  },
});

/** Records a release for a token that is gone or out of the objective's reach. The GM's client sends this by itself. */
export const noteLostHold = command({
  sender: "gm",
  args: { token: Id },
  run(context, args) {
    const inPlay = requireHaulSitrep(context);
    const token = findLastKnownToken(context.scene, args.token);
    if (!token || hasLaterEvents(inPlay) || !listLostHandlers(inPlay).includes(args.token)) refuse("moved-on");
    return commitCharacterEvent(context, inPlay, token, buildRelease(inPlay, args.token));
  },
});

export const extract = command({
  sender: "anyone",
  args: { token: Id, later: LaterEventsArgument },
  run(context, args) {
    const token = requireOwnToken(context, args.token);
    const inPlay = requireHaulSitrep(context);
    const reason = whyNotExtract(inPlay, token);
    if (reason) refuse(reason);
    const event = {
      type: "extract",
      objective: inPlay.objective,
      token: args.token,
      character: getTokenCharacter(token).key,
      secures: wouldSecureLoad(inPlay, token),
      last: isNobodyLeft(inPlay, token),
    } as const;
    return commitCharacterEvent(context, inPlay, token, event, args.later);
  },
});
