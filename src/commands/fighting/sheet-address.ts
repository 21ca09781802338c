// Several tokens can share one sheet, through a linked actor or a shared pool of hit points. These functions say which
// sheet a token's damage goes to.
import { idOf } from "../../foundry/ids.js";
import type { ApplyStep } from "../../storage/sheet-steps.js";
import { findSharedPool } from "../../systems/sheet-damage.js";

type SheetAddress = Pick<ApplyStep, "token" | "actor" | "pool">;

export function getSheetAddress(token: TokenDocument): SheetAddress {
  const [actor, pool] = [token.actorLink && token.actorId, findSharedPool(token)];
  return { token: idOf(token), ...(actor && { actor }), ...(pool && { pool }) };
}

/** Returns a key that is the same for all the tokens whose damage goes to one place. */
export const getSheetKey = ({ pool, actor, token }: SheetAddress): string => pool ?? actor ?? token;

/** Keeps the items of the tokens with these ids, and of those that share a sheet with one of them. */
export function filterBySheet<T>(tokens: string[] | undefined, items: T[], getAddress: (item: T) => SheetAddress): T[] {
  if (!tokens) return items;
  const wanted = new Set(tokens);
  const keys = new Set(
    items
      .map(getAddress)
      .filter(({ token }) => wanted.has(token))
      .map(getSheetKey),
  );
  return items.filter((item) => keys.has(getSheetKey(getAddress(item))));
}
