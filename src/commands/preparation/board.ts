// These commands set who is on the board, how many hours they have, and the order of the works. None of them spends
// hours or stores.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { LIMITS } from "../../rules/limits.js";
import { listCharacters } from "../../state/characters/identity.js";
import { buildBoard } from "../../state/seen/board.js";
import { ANY_GM } from "../../state/seen/viewer.js";
import { Ids } from "../arguments.js";
import { command, type CommandContext } from "../command.js";
import { requireOwnToken } from "../lookups.js";
import { refuse } from "../refusal.js";
import { BuilderKey, commitToPreparation, HoursArgument, requireBoardBuilder, requireOpenBoard } from "./shared.js";

/**
 * Sets the priority of works. The listed works only swap places among themselves, so that works which the sender cannot
 * see keep their places.
 */
export const rankWorks = command({
  sender: "anyone",
  args: { works: Ids },
  run(context, args) {
    const knownIds = requireOpenBoard(context).works.map(idOf);
    const listedIds = [...new Set(args.works)];
    if (!listedIds.every((id) => knownIds.includes(id))) refuse("no-work");
    const queue = [...listedIds];
    const allIds = buildBoard(context.scene, ANY_GM)?.works.map(idOf) ?? [];
    const works = allIds.map((id) => (listedIds.includes(id) ? (queue.shift() ?? id) : id));
    return commitToPreparation(context, { type: "rank", works });
  },
});

/** Returns the keys of these tokens' characters, and refuses if the board has no room for those that are `added`. */
function requireBuilderKeys(context: CommandContext, tokens: string[], added: boolean): string[] {
  const onBoard = requireOpenBoard(context).builders.map(({ character }) => character.key);
  const builders = listCharacters(tokens.map((id) => requireOwnToken(context, id))).map(({ key }) => key);
  if (builders.length === 0) refuse("no-builders");
  if (added && new Set([...onBoard, ...builders]).size > LIMITS.builders)
    refuse("too-many-builders", { limit: LIMITS.builders });
  return builders;
}

const BUILDER_LIST_ARGS = { tokens: Ids, on: v.optional(v.boolean(), true) };

/** Adds builders to the board or removes them. The PCs are on the board without being enlisted. */
export const enlistBuilders = command({
  sender: "gm",
  args: BUILDER_LIST_ARGS,
  run: (context, { tokens, on }) =>
    commitToPreparation(context, { type: "enlist", builders: requireBuilderKeys(context, tokens, on), on }),
});

/** Puts builders on the board as one crew or, if `on` is false, gives each of them a column of their own. */
export const groupBuilders = command({
  sender: "gm",
  args: BUILDER_LIST_ARGS,
  run: (context, { tokens, on }) =>
    commitToPreparation(context, { type: "group", builders: requireBuilderKeys(context, tokens, on), on }),
});

/**
 * Sets one builder's own hours or, with `wholeCrew`, those of everyone in their crew. If `hours` is null, they have the
 * same hours as the squad again.
 */
export const setBuilderHours = command({
  sender: "gm",
  args: { builder: BuilderKey, hours: v.nullable(HoursArgument), wholeCrew: v.optional(v.boolean(), false) },
  run(context, { wholeCrew, ...args }) {
    const board = requireOpenBoard(context);
    const builder = requireBoardBuilder(board, args.builder);
    const others = board.builders.filter((other) => wholeCrew && other !== builder && other.crew === builder.crew);
    const crew = others.map(({ character }) => character.key);
    return commitToPreparation(context, { type: "allow", ...args, ...(crew.length > 0 && { crew }) });
  },
});
