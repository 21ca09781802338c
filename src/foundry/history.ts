// This file deals with Foundry's undo history (Ctrl+Z). Each canvas layer records everything that this client writes to
// it, including writes made by code.

const TYPES_WITHOUT_UNDO = ["Region", "Tile", "Wall"];

/**
 * Returns the options that keep a write out of the undo history, where undoing it would erase a player's roll or
 * conflict with upkeep. Tokens do not get the option, because on a token it would mean that its move is being undone.
 */
export const buildNoUndoOptions = (documentName: string): object =>
  TYPES_WITHOUT_UNDO.includes(documentName) ? { isUndo: true } : {};

/** Returns true if the options belong to a token update that Foundry's own undo made. */
export const isUndo = (options: unknown): boolean => Reflect.get(Object(options) as object, "isUndo") === true;
