// These functions list the hits of a blast or a volley in the form in which they are applied to sheets.
import { listTokensById } from "../../foundry/tokens.js";
import { listBlastRows } from "../../state/fighting/blast-damage.js";
import { listVolleyRows } from "../../state/fighting/volleys.js";
import type { StoredBlast, StoredVolley } from "../../storage/scene-record.js";
import type { SheetHit } from "../../systems/adapter-damage.js";
import { filterBySheet, getSheetAddress } from "./sheet-address.js";

/** These hits have yet to be applied to one token. Only a volley can hit a token more than once. */
export interface PendingHits {
  token: TokenDocument;
  hits: SheetHit[];
}

/**
 * Lists a blast's hits on the sheets of the tokens with these ids, or on all sheets. A token that has yet to save is
 * left out.
 */
export function listBlastHits(scene: Scene, blast: StoredBlast, tokens?: string[]): PendingHits[] {
  const hits = listBlastRows(scene, blast)
    .filter(({ save }) => save !== "due")
    .flatMap(({ token: id, victim, damage, penetration }) =>
      listTokensById(scene, [id]).map((token) => ({
        token,
        hits: [{ damage, penetration, location: victim.hit.location, type: blast.weapon?.type, isArea: true }],
      })),
    );
  return filterBySheet(tokens, hits, ({ token }) => getSheetAddress(token));
}

/** Lists a volley's hits on the tokens with these ids, or on all of its targets. */
export const listVolleyHits = (scene: Scene, volley: StoredVolley, tokens?: string[]): PendingHits[] =>
  listVolleyRows(scene, volley)
    .filter(({ token }) => tokens?.includes(token) ?? true)
    .flatMap(({ token: id, hits }) => listTokensById(scene, [id]).map((token) => ({ token, hits })));
