import * as v from "valibot";
import { whoIs } from "../../foundry/tokens.js";
import { isBuilding } from "../../rules/works/plan.js";
import { viewerOf } from "../../state/seen/viewer.js";
import { seesWork } from "../../state/seen/works.js";
import { barricadeAt, openingsOf, wallsOf } from "../../state/works/house.js";
import { occupantsOf } from "../../state/works/occupancy.js";
import { hasBuilt, type Work } from "../../state/works/work.js";
import { worksOf } from "../../state/works/works.js";
import { Id } from "../../storage/values.js";
import { BREACH_SKILLS, type Link, LINKS } from "../../storage/works/entries.js";
import { GivenCheck } from "../arguments.js";
import { command, commit, type Context, needGm, needKnownWork, needOwnToken, needWork } from "../command.js";
import { refuse } from "../refusal.js";

function canLink(context: Context, work: Work, link: Link, target: string): boolean {
  if (link === "hole") return wallsOf(work).some(({ id }) => id === target);
  if (link === "escape") return openingsOf(work).some(({ id }) => id === target);
  const region = context.scene.regions.get(target);
  return !!region && !worksOf(context.scene).some(({ regions }) => regions.includes(region));
}

export const linkHouse = command({
  sender: "anyone",
  args: { work: Id, link: v.picklist(LINKS), target: Id, on: v.boolean() },
  run(context, { link, target, on, ...args }) {
    const work = needKnownWork(context, args.work);
    if (link === "storey" || link === "stair") needGm(context);
    if (!isBuilding(work.plan) || (on && !canLink(context, work, link, target))) refuse("no-link");
    return commit(context, work, { type: "link", home: work.id, link, target, on });
  },
});

/** Raises or lowers a house's ladder. A player needs a token inside the house, but the GM needs no token. */
export const moveLadder = command({
  sender: "anyone",
  args: { work: Id, up: v.boolean(), token: v.optional(Id) },
  run(context, args) {
    const work = needWork(context, args.work);
    if (!context.user.isGM) {
      const { id } = needOwnToken(context, args.token ?? "");
      if (!occupantsOf(work).some(({ token }) => token === id)) refuse("no-place");
    }
    if (!hasBuilt(work, "stairs-removed")) refuse("no-ladder");
    return commit(context, work, { type: "ladder", up: args.up });
  },
});

export const breach = command({
  sender: "anyone",
  args: { work: Id, token: Id, skill: v.picklist(BREACH_SKILLS), check: GivenCheck },
  run(context, { skill, check, ...args }) {
    const token = needOwnToken(context, args.token);
    const work = needWork(context, args.work);
    if (!seesWork(work, viewerOf(context.user))) refuse("no-barricade");
    const { wall } = barricadeAt(work, token) ?? refuse("no-barricade");
    return commit(context, work, { type: "breach", who: whoIs(token), wall, skill, check });
  },
});
