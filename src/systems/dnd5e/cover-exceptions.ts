// Some features ignore cover, and Midi-QOL can add cover of its own. The system has no flag for such features, so they
// are known by their identifiers and names, and by the flags that Midi-QOL and importers set.
import { callMethod, hasMethod, readDocumentType, readNumber, readPath } from "../untyped.js";
import { type CoverGrade, GRADES_WITH_COVER } from "./grades.js";

function isItemNamed(item: unknown, identifier: string): boolean {
  const nameAsIdentifier = String(readPath(item, "name")).toLowerCase().replace(/\W+/g, "-");
  return [String(readPath(item, "identifier")), nameAsIdentifier].some((text) => text.includes(identifier));
}

function hasFeat(actor: Actor, identifier: string, flag: string): boolean {
  return (
    !!readPath(actor, `flags.dnd5e.${flag}`) ||
    actor.items.some((item) => readDocumentType(item) === "feat" && isItemNamed(item, identifier))
  );
}

const holdsWandOfTheWarMage = (actor: Actor): boolean =>
  actor.items.some(
    (item) =>
      isItemNamed(item, "wand-of-the-war-mage") &&
      !!readPath(item, "system.equipped") &&
      !!readPath(item, "system.attuned"),
  );

/** Lists the grades of cover that an actor's attack ignores. The action type is the system's, such as `rwak`. */
export function listGradesIgnoredByAttack(actor: Actor | null, actionType: unknown): readonly CoverGrade[] {
  if (!actor) return [];
  if (actionType === "rwak") return hasFeat(actor, "sharpshooter", "sharpShooter") ? GRADES_WITH_COVER : [];
  if (hasFeat(actor, "spell-sniper", "spellSniper")) return GRADES_WITH_COVER;
  return holdsWandOfTheWarMage(actor) ? ["half"] : [];
}

export const ignoresCoverOnSave = (item: unknown): boolean => isItemNamed(item, "sacred-flame");

/**
 * Returns what Midi-QOL will add for cover after the roll, beyond the target's own cover. It adds something only if the
 * world uses one of its cover calculators.
 */
export function readCoverFromMidi(
  attacker: TokenDocument | undefined,
  target: TokenDocument,
  activity: unknown,
): number {
  if (!hasMethod(globalThis, "MidiQOL.computeCoverBonus") || !attacker?.object || !target.object) return 0;
  const bonus = callMethod(
    readPath(globalThis, "MidiQOL"),
    "computeCoverBonus",
    attacker.object,
    target.object,
    activity,
  );
  const ownCover = readNumber(target.actor, "system.attributes.ac.cover");
  return Math.max(0, (Number(bonus) || 0) - ownCover);
}
