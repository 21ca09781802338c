// Every check of the system has a context, which says who rolls what against whom.
import { readList, readPath } from "../untyped.js";
import { listTokensOnCanvas } from "../viewed-tokens.js";

/** The roll options and the domains describe a check. The options are a Set, unless a module has made them an array. */
export const hasRollTag = (context: unknown, tag: string): boolean =>
  ["options", "domains"].some((list) => readList(context, list).includes(tag));

/** Finds the token at a path in the context, provided that it is on the viewed scene. */
export const findContextToken = (context: unknown, path: string): TokenDocument | undefined =>
  listTokensOnCanvas().find((token) => token === readPath(context, path));

/** The system's flags are under its id, which differs between Pathfinder and Starfinder. */
export const readSystemFlag = (document: unknown, path: string): unknown =>
  readPath(document, `flags.${game.system.id}.${path}`);
