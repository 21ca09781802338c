// A mark is a flag that a GM may set on any token, even a player's. This file stores marks where no player can write.
import type { TokenMarkName } from "../storage/flags.js";
import { buildFlagData, type FlagUpdates, writeFlags } from "./flags.js";
import { idOf } from "./ids.js";
import { updateSceneDocuments } from "./writes.js";

export interface TokenMarking {
  token: TokenDocument;
  marks: Pick<FlagUpdates, TokenMarkName>;
  /** These changes are made to the token itself. */
  changes?: object & { flags?: object };
}

function buildTokenUpdate({ token, marks, changes }: TokenMarking): { _id: string } {
  const update = { ...changes, flags: { ...changes?.flags, ...buildFlagData(marks).flags } };
  return { ...update, _id: idOf(token) };
}

/** Changes and marks tokens. The scene is written last, so that a player's token is marked only once it is changed. */
export async function markTokens(scene: Scene, markings: TokenMarking[]): Promise<void> {
  if (markings.length === 0) return;
  await updateSceneDocuments(scene, "Token", markings.map(buildTokenUpdate));
  await writeFlags(scene, { tokenMarks: Object.fromEntries(markings.map(({ token, marks }) => [idOf(token), marks])) });
}

export async function markToken(token: TokenDocument, marks: TokenMarking["marks"], changes?: object): Promise<void> {
  if (token.parent) await markTokens(token.parent, [{ token, marks, changes }]);
}
