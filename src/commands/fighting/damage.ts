// These commands put damage on character sheets, and give it back.
import * as v from "valibot";
import { LOCATIONS } from "../../rules/works/hits.js";
import { isHitUndone } from "../../state/fighting/blast-damage.js";
import { findBlast } from "../../state/fighting/blasts.js";
import { findVolley } from "../../state/fighting/volleys.js";
import { Id } from "../../storage/values.js";
import { canApplyDamage, canTakeDamage } from "../../systems/sheet-damage.js";
import { Amount, Ids, Name } from "../arguments.js";
import { checkSenderIsGm, command } from "../command.js";
import { requireOwnToken } from "../lookups.js";
import { refuse } from "../refusal.js";
import { undoWithConsequences } from "../sitrep/undo-consequences.js";
import { withDamageLock } from "./damage-lock.js";
import { listBlastHits, listVolleyHits } from "./pending-hits.js";
import { applyHits, undoHits } from "./sheet-changes.js";

const isBlastOrVolley = (scene: Scene, source: string): boolean =>
  !!(findBlast(scene, source) ?? findVolley(scene, source));

function checkCanApplyDamage(): void {
  if (!canApplyDamage()) refuse("no-apply");
}

/**
 * Applies a blast or a volley to the sheets of all whom it hit, or of `tokens`. A sheet that has it already is left
 * alone.
 */
export const applyDamage = command({
  sender: "gm",
  args: { source: Id, tokens: v.optional(Ids) },
  run({ id, scene }, { source, tokens }) {
    checkCanApplyDamage();
    return withDamageLock(scene, () => {
      const volley = findVolley(scene, source);
      if (volley) return applyHits({ scene, source, id }, listVolleyHits(scene, volley, tokens));

      const blast = findBlast(scene, source) ?? refuse("no-source");
      if (!blast.weapon) refuse("applied-by-hand");
      return applyHits(
        { scene, source, id, ...(!tokens && { appliesToAll: true }) },
        listBlastHits(scene, blast, tokens),
      );
    });
  },
});

/**
 * Applies what got through of one hit to a token's sheet, once for each `source`. If the source is the id that
 * `takeHit` gave, undoing that hit gives the damage back too.
 */
export const applyHit = command({
  sender: "anyone",
  args: {
    source: Id,
    token: Id,
    damage: Amount,
    penetration: v.optional(Amount, 0),
    location: v.optional(v.picklist(LOCATIONS), "body"),
    type: v.optional(Name),
  },
  run(context, { source, token: tokenId, type, ...hit }) {
    const { id, scene } = context;
    const token = requireOwnToken(context, tokenId);
    checkCanApplyDamage();
    if (!canTakeDamage(token)) refuse("no-sheet");
    if (isBlastOrVolley(scene, source)) refuse("bad-argument", { field: "source" });
    return withDamageLock(scene, () => {
      if (isHitUndone(scene, source)) refuse("hit-undone");
      return applyHits({ scene, source, id }, [{ token, hits: [{ ...hit, type, isArea: false }] }]);
    });
  },
});

/** Gives back what a source did to one token's sheet, and leaves the wear. A player may do so only for a single hit. */
export const undoDamage = command({
  sender: "anyone",
  args: { source: Id, token: Id },
  run(context, { source, token }) {
    const { id, scene } = context;
    if (isBlastOrVolley(scene, source)) checkSenderIsGm(context);
    else requireOwnToken(context, token);
    return undoWithConsequences(context, () => withDamageLock(scene, () => undoHits({ scene, source, id }, [token])));
  },
});
