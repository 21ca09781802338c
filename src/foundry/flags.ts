import { unrecorded } from "./history.js";
import { MODULE_ID } from "./module.js";
import { deletion } from "./versions.js";

/** The little that Dig In asks of any document. */
export interface Stored {
  readonly id: string | null;
  readonly flags: object;
  readonly documentName: string;
  update(changes: object, options?: object): Promise<unknown>;
}

export function flagsOf({ flags }: { readonly flags?: object }): Record<string, unknown> {
  return (flags as Record<string, Record<string, unknown> | undefined> | undefined)?.[MODULE_ID] ?? {};
}

/** The format of the flags that are not journals: `part`, `altered`, `card`, `made`, `zone` and `sample`. */
export const FLAG_FORMAT = 1;

export const flagged = (flags: object): { flags: object } => ({ flags: { [MODULE_ID]: flags } });

/** Says whether anything was written: another module can forbid it. */
export const write = async (document: Stored, changes: object): Promise<boolean> =>
  !!(await document.update(changes, unrecorded(document.documentName)));

/** One merging update of our flags. */
export const writeFlags = (document: Stored, flags: object): Promise<boolean> => write(document, flagged(flags));

/** An update that removes all of our flags. */
export const unflagged = (): { flags: object } => ({ flags: deletion(MODULE_ID) });
