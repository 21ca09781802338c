import * as v from "valibot";
import { CheckSchema, Id } from "../../storage/values.js";
import { BREACH_SKILLS, LINKS, type Link } from "../../storage/works/entries.js";
import { barricadeAt, openingsOf, stands, wallsOf } from "../../state/works/house.js";
import { occupantsOf } from "../../state/works/occupancy.js";
import { whoIs } from "../../foundry/tokens.js";
import { worksOf, type Work } from "../../state/works/works.js";
import { anyWork, command, commit, knownWork, needGm, ownToken, type Context } from "../command.js";
import { refuse } from "../refusal.js";

function canLink(context: Context, work: Work, link: Link, target: string): boolean {
  if (link === "hole") return wallsOf(work).some(({ id }) => id === target);
  if (link === "escape") return openingsOf(work).some(({ id }) => id === target);
  const region = context.scene.regions.get(target);
  return !!region && !worksOf(context.scene).some(({ regions }) => regions.includes(region));
}

export const linkHouse = command(
  "anyone",
  { work: Id, link: v.picklist(LINKS), target: Id, on: v.boolean() },
  (context, { link, target, on, ...args }) => {
    const work = knownWork(context, args.work);
    if (link === "storey" || link === "stair") needGm(context);
    if (work.plan.blueprint !== "house" || (on && !canLink(context, work, link, target))) refuse("no-link");
    return commit(context, work, { type: "link", home: work.id, link, target, on });
  },
);

/** Whoever is inside can reach the ladder; the GM needs no token. */
export const moveLadder = command("anyone", { work: Id, up: v.boolean(), token: v.optional(Id) }, (context, args) => {
  const work = anyWork(context, args.work);
  if (!context.user.isGM) {
    const { id } = ownToken(context, args.token ?? "");
    if (!occupantsOf(work).some(({ token }) => token === id)) refuse("no-place");
  }
  if (!stands(work, "stairs-removed")) refuse("no-ladder");
  return commit(context, work, { type: "ladder", up: args.up });
});

export const breach = command(
  "anyone",
  { work: Id, token: Id, skill: v.picklist(BREACH_SKILLS), check: CheckSchema },
  (context, { skill, check, ...args }) => {
    const token = ownToken(context, args.token);
    const work = anyWork(context, args.work);
    const wall = work.hidden && !context.user.isGM ? undefined : barricadeAt(work, token);
    if (wall === undefined) refuse("no-barricade");
    return commit(context, work, { type: "breach", who: whoIs(token), wall, skill, check });
  },
);
