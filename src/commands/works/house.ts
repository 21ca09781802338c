import * as v from "valibot";
import { isBuilding } from "../../rules/works/plan.js";
import { toWho } from "../../state/characters/identity.js";
import { getCurrentMoment } from "../../state/moments.js";
import { listHouseWalls, listOpenings } from "../../state/works/house.js";
import { listOccupants } from "../../state/works/occupancy.js";
import { hasBuilt, type Work } from "../../state/works/work.js";
import { listWorks } from "../../state/works/works.js";
import { Id } from "../../storage/values.js";
import { BREACH_SKILLS, type Link, LINKS } from "../../storage/works/entries.js";
import { CheckArgument } from "../arguments.js";
import { checkSenderIsGm, command, type CommandContext } from "../command.js";
import { requireKnownWork, requireOwnToken, requireWork } from "../lookups.js";
import { refuse } from "../refusal.js";
import { commitToWork } from "../writes.js";
import { requireReachableBarricade } from "./barricade-reach.js";

function canLink(context: CommandContext, work: Work, link: Link, target: string): boolean {
  if (link === "hole") return listHouseWalls(work).some(({ id }) => id === target);
  if (link === "escape") return listOpenings(work).some(({ id }) => id === target);
  const region = context.scene.regions.get(target);
  return !!region && !listWorks(context.scene).some(({ regions }) => regions.includes(region));
}

export const linkHouse = command({
  sender: "anyone",
  args: { work: Id, link: v.picklist(LINKS), target: Id, on: v.boolean() },
  run(context, { link, target, on, ...args }) {
    const work = requireKnownWork(context, args.work);
    if (link === "storey" || link === "stair") checkSenderIsGm(context);
    if (!isBuilding(work.plan) || (on && !canLink(context, work, link, target))) refuse("no-link");
    return commitToWork(context, work, { type: "link", home: work.id, link, target, on });
  },
});

/** Raises or lowers a house's ladder. A player needs a token inside the house, but the GM needs no token. */
export const moveLadder = command({
  sender: "anyone",
  args: { work: Id, up: v.boolean(), token: v.optional(Id) },
  run(context, args) {
    const work = requireWork(context, args.work);
    if (!context.user.isGM) {
      const { id } = requireOwnToken(context, args.token ?? "");
      if (!listOccupants(work).some(({ token }) => token === id)) refuse("no-place");
    }
    if (!hasBuilt(work, "stairs-removed")) refuse("no-ladder");
    return commitToWork(context, work, { type: "ladder", up: args.up });
  },
});

export const breach = command({
  sender: "anyone",
  args: { work: Id, token: Id, skill: v.picklist(BREACH_SKILLS), check: CheckArgument },
  run(context, { skill, check, ...args }) {
    const token = requireOwnToken(context, args.token);
    const work = requireWork(context, args.work);
    const { wall } = requireReachableBarricade(context, work, token);
    return commitToWork(context, work, {
      type: "breach",
      who: toWho(token),
      wall,
      skill,
      check,
      ...getCurrentMoment(context.scene),
    });
  },
});
