// These commands handle a grenade that lands near a sump, and set the scale by which its reach is measured.
import * as v from "valibot";
import { Spot } from "../../foundry/versions.js";
import {
  computeGrenadeLanding,
  findGrenadeToJoin,
  lacksScale,
  listOccupantsInSumpReach,
} from "../../state/fighting/sumps.js";
import { getDefaultWeapon } from "../../state/library/weapons.js";
import { getCurrentMoment } from "../../state/moments.js";
import { listWorks } from "../../state/works/works.js";
import { Metres } from "../../storage/scene-entries.js";
import { Finite, Id } from "../../storage/values.js";
import { Ids, WeaponArgument } from "../arguments.js";
import { checkSenderIsGm, command } from "../command.js";
import { requireOwnToken, requireWork } from "../lookups.js";
import { refuse } from "../refusal.js";
import { commitToScene, commitToWork } from "../writes.js";

const Landing = v.object({ ...Spot.entries, elevation: v.optional(Finite, 0) });

export const landGrenade = command({
  sender: "anyone",
  args: { work: Id, at: Landing, weapon: v.optional(WeaponArgument) },
  run(context, args) {
    if (args.weapon) checkSenderIsGm(context);
    const work = requireWork(context, args.work);
    if (lacksScale(work)) refuse("no-scale");
    const landing = computeGrenadeLanding(work, args.at);
    const tokens = listOccupantsInSumpReach(work, landing);
    if (tokens.length === 0) refuse("no-sump");
    const twin = findGrenadeToJoin(work, landing.at)?.id;
    return commitToWork(context, work, {
      type: "grenade",
      tokens,
      weapon: args.weapon ?? getDefaultWeapon(),
      ...landing,
      ...getCurrentMoment(work.scene),
      ...(twin && { twin }),
    });
  },
});

/** Records that these tokens will not spend their reaction on a grenade, so that nobody waits for them. */
export const keepReaction = command({
  sender: "anyone",
  args: { request: Id, tokens: Ids },
  run(context, { request, tokens }) {
    for (const token of tokens) requireOwnToken(context, token);
    const work = listWorks(context.scene).find(({ requests }) => requests.get(request)?.kind === "grenade");
    return commitToWork(context, work ?? refuse("no-request"), { type: "decline", request, tokens });
  },
});

export const setScale = command({
  sender: "gm",
  args: { metres: Metres },
  run: (context, { metres }) => commitToScene(context, { type: "scale", metres }),
});
