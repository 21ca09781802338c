// This file puts cover into Dexterity saving throws.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import type { AdapterHost } from "../adapter.js";
import { suggestCoverForSave } from "../areas.js";
import { watchSystemHook } from "../hooking.js";
import { readPath, requireShape } from "../untyped.js";
import { findTokenOnCanvas } from "../viewed-tokens.js";
import { storeCoverNotes } from "./cards.js";
import { findCastBehindSave, findCastOrigin, findSpeakerToken } from "./casts.js";
import { ignoresCoverOnSave, readCoverFromMidi } from "./cover-exceptions.js";
import { COVER_BONUS, type CoverGrade, GRADES_WITH_COVER, toCoverGrade } from "./grades.js";

/** Dig In sets this key on a save against one of its own blasts, whose bonus has the cover in it already. */
export const HAS_COVER = "digInHasCover";

const SaveData = v.object({
  cover: v.optional(v.number()),
  digInGrade: v.optional(v.picklist(GRADES_WITH_COVER)),
  /** Midi-QOL adds this much for cover after the roll. */
  digInFromMidi: v.optional(v.number()),
  /** This is the bonus that the works add on top of any cover that the roll already has. */
  digInCover: v.optional(v.number()),
});
const SaveRoll = v.object({ parts: v.array(v.unknown()), data: SaveData });
type SaveRoll = v.InferInput<typeof SaveRoll>;

/**
 * Returns the cover bonus that a roll already has. The actor's own cover is the part named `@cover`. Simple Cover 5e
 * changes that part's value, or in older versions replaces the part with a plain number.
 */
function readExistingCover({ parts, data }: SaveRoll): number {
  if (parts.includes("@cover")) return data.cover ?? 0;
  return Number(parts.findLast((part) => /^\d+$/.test(String(part))) ?? 0);
}

const computeCoverGain = (roll: SaveRoll, grade: CoverGrade): number =>
  Math.max(0, COVER_BONUS[grade] - readExistingCover(roll) - (roll.data.digInFromMidi ?? 0));

function addCoverToSave(host: AdapterHost, config: unknown, message: unknown): void {
  const token = findSpeakerToken(readPath(message, "data")) ?? findTokenOnCanvas(readPath(config, "subject"));
  if (!token || readPath(config, "ability") !== "dex" || readPath(config, HAS_COVER)) return;
  const cast = findCastBehindSave(config, message);
  const origin = cast && findCastOrigin(cast, token);
  const grade = toCoverGrade(host.shelterOf(token, origin));
  if (grade === "none" || ignoresCoverOnSave(readPath(cast, "activity.item"))) return;
  const roll = requireShape(SaveRoll, readPath(config, "rolls.0"));
  if (!origin) {
    suggestCoverForSave(
      t(`System.Dnd5e.cover.${grade}.name`, { bonus: COVER_BONUS[grade] }),
      computeCoverGain(roll, grade),
    );
    return;
  }
  // Midi-QOL can be asked about cover only from a token, and not from the middle of an area.
  if (readPath(config, "midiOptions.saveItemUuid") && origin === cast.caster)
    roll.data.digInFromMidi = readCoverFromMidi(cast.caster, token, cast.activity);
  Object.assign(roll.data, { digInGrade: grade, digInCover: computeCoverGain(roll, grade) });
  roll.parts.push("@digInCover");
}

export function watchSavingThrows(host: AdapterHost): void {
  watchSystemHook("dnd5e.preRollSavingThrowV2", "save", (config, _dialog, message) => {
    addCoverToSave(host, config, message);
  });
  // The bonus is recomputed here, because Simple Cover 5e lets the player choose other cover in the prompt.
  watchSystemHook("dnd5e.buildSavingThrowRollConfig", "save", (_prompt, config) => {
    const roll = requireShape(SaveRoll, config);
    const { digInGrade } = roll.data;
    if (digInGrade) roll.data.digInCover = computeCoverGain(roll, digInGrade);
  });
  watchSystemHook("dnd5e.postSavingThrowRollConfiguration", "save", (rolls, _config, _dialog, message) => {
    const data = readPath(rolls, "0.data");
    if (v.is(SaveData, data) && data.digInGrade && data.digInCover)
      storeCoverNotes(message, [{ grade: data.digInGrade }]);
  });
}
