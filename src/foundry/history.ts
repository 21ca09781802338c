// Foundry's Ctrl+Z. Each layer remembers all that this client writes to it, from code too.
import * as v from "valibot";

const KEPT_OUT = ["Region", "Tile", "Wall"];

/**
 * Options that keep a write out of that history, where undoing it would erase a player's roll or fight the upkeep.
 * On a token the same option would mean that its move is being taken back.
 */
export const unrecorded = (documentName: string): object => (KEPT_OUT.includes(documentName) ? { isUndo: true } : {});

/** Whether these are the options of a write to a token that Foundry's own undo made. */
export const isUndo = (options: unknown): boolean => v.is(v.object({ isUndo: v.literal(true) }), options);
