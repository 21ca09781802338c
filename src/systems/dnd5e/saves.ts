// This file puts cover into Dexterity saving throws.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { findClosestElement } from "../../foundry/interface/elements.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import type { Point } from "../../geometry/plane.js";
import type { AdapterHost } from "../adapter.js";
import { callMethod, readPath, requireShape, watchSystemHook } from "../untyped.js";
import { findTokenOnCanvas, listTokensOnCanvas } from "../viewed-tokens.js";
import { COVER_BONUS, type CoverGrade, GRADES_WITH_COVER, toCoverGrade } from "./grades.js";

const SaveData = v.object({
  cover: v.optional(v.number()),
  digInGrade: v.optional(v.picklist(GRADES_WITH_COVER)),
  /** This is the bonus that the works add on top of any cover that the roll already has. */
  digInCover: v.optional(v.number()),
});
const SaveRoll = v.object({ parts: v.array(v.unknown()), data: SaveData });
type SaveRoll = v.InferInput<typeof SaveRoll>;
const PointSchema = v.object({ x: v.number(), y: v.number() });

/**
 * Returns the cover bonus that a roll already has. The actor's own cover is the part named `@cover`. Simple Cover 5e
 * removes that part and adds a plain number instead.
 */
function readExistingCover({ parts, data }: SaveRoll): number {
  if (parts.includes("@cover")) return data.cover ?? 0;
  return Number(parts.findLast((part) => /^\d+$/.test(String(part))) ?? 0);
}

const computeCoverGain = (roll: SaveRoll, grade: CoverGrade): number =>
  Math.max(0, COVER_BONUS[grade] - readExistingCover(roll));

function findSpeakerToken(message: unknown): TokenDocument | undefined {
  const id = readPath(message, "speaker.token");
  return listTokensOnCanvas().find((token) => token.id === id);
}

/** Finds the origin of the template that was last placed for an activity. On v14 a template is stored as a Region. */
function findTemplateOrigin(activity: unknown): Point | undefined {
  const isRegion = game.release.generation >= 14;
  const areas = v.parse(
    v.array(v.unknown()),
    readPath(canvas.scene, isRegion ? "regions.contents" : "templates.contents"),
  );
  const area = areas.findLast((candidate) => readPath(candidate, "flags.dnd5e.origin") === activity);
  const position = isRegion ? readPath(area, "shapes.0") : area;
  return v.is(PointSchema, position) ? { x: position.x, y: position.y } : undefined;
}

/**
 * Finds where the effect comes from: its template, or else the token that used it. Returns undefined unless the save
 * was begun from the effect's card.
 */
function findEffectOrigin(event: unknown): TokenDocument | Point | undefined {
  const card = event ? findClosestElement(event as Event, "[data-message-id]") : null;
  const message = game.messages.get(card?.dataset.messageId ?? "");
  const activity = readPath(message, "flags.dnd5e.activity.uuid");
  if (activity === undefined) return undefined;
  return (
    findTemplateOrigin(activity) ??
    findSpeakerToken(message) ??
    findTokenOnCanvas(callMethod(message, "getAssociatedActor"))
  );
}

function addCoverToSave(host: AdapterHost, config: unknown, message: unknown): void {
  const token = findSpeakerToken(readPath(message, "data")) ?? findTokenOnCanvas(readPath(config, "subject"));
  if (!token || readPath(config, "ability") !== "dex") return;
  const origin = findEffectOrigin(readPath(config, "event"));
  const grade = toCoverGrade(host.shelterOf(token, origin));
  if (grade === "none") return;
  const roll = requireShape(SaveRoll, readPath(config, "rolls.0"));
  const gain = computeCoverGain(roll, grade);
  if (origin) {
    roll.parts.push("@digInCover");
    Object.assign(roll.data, { digInGrade: grade, digInCover: gain });
  } else if (gain > 0) {
    // A save from the sheet has no known origin. It may be against a pit or a spell from inside, where the works are no
    // help, so the player is only told what they could add.
    const cover = t(`System.Dnd5e.cover.${grade}.name`, { bonus: COVER_BONUS[grade] });
    showNotification("info", t("System.Dnd5e.saveMayGain", { cover, gain }));
  }
}

export function watchSavingThrows(host: AdapterHost): void {
  watchSystemHook("dnd5e.preRollSavingThrowV2", "attack", (config, _dialog, message) => {
    addCoverToSave(host, config, message);
  });
  // The bonus is recomputed here, because Simple Cover 5e lets the player choose other cover in the prompt.
  watchSystemHook("dnd5e.buildSavingThrowRollConfig", "attack", (_prompt, config) => {
    const roll = requireShape(SaveRoll, config);
    const { digInGrade } = roll.data;
    if (digInGrade) roll.data.digInCover = computeCoverGain(roll, digInGrade);
  });
  watchSystemHook("dnd5e.postSavingThrowRollConfiguration", "attack", (rolls, _config, _dialog, message) => {
    const data = readPath(rolls, "0.data");
    if (!v.is(SaveData, data) || !data.digInCover) return;
    Object.assign(requireShape(v.object({}), readPath(message, "data.flags.dnd5e.roll")), {
      digInCover: data.digInGrade,
    });
  });
}
