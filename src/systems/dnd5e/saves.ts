// This file puts cover into Dexterity saving throws.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { closestTo } from "../../foundry/interface/elements.js";
import { notify } from "../../foundry/interface/notifications.js";
import type { Point } from "../../geometry/plane.js";
import type { AdapterHost } from "../adapter.js";
import { callMethod, needShape, onHook, valueAt } from "../untyped.js";
import { tokenOf, viewedTokens } from "../viewed-tokens.js";
import { COVER_BONUS, COVERING, gradeOf, type Grade } from "./grades.js";

const SaveData = v.object({
  cover: v.optional(v.number()),
  digInGrade: v.optional(v.picklist(COVERING)),
  /** This is the bonus that the works add on top of any cover that the roll already has. */
  digInCover: v.optional(v.number()),
});
const SaveRoll = v.object({ parts: v.array(v.unknown()), data: SaveData });
type SaveRoll = v.InferInput<typeof SaveRoll>;
const Place = v.object({ x: v.number(), y: v.number() });

/**
 * Returns the cover bonus that a roll already has. The actor's own cover is the part named `@cover`. Simple Cover 5e
 * removes that part and adds a plain number instead.
 */
function coverIn({ parts, data }: SaveRoll): number {
  if (parts.includes("@cover")) return data.cover ?? 0;
  return Number(parts.findLast((part) => /^\d+$/.test(String(part))) ?? 0);
}

const gainIn = (roll: SaveRoll, grade: Grade): number => Math.max(0, COVER_BONUS[grade] - coverIn(roll));

function speakerOf(message: unknown): TokenDocument | undefined {
  const id = valueAt(message, "speaker.token");
  return viewedTokens().find((token) => token.id === id);
}

/** Finds the origin of the template that was last placed for an activity. On v14 a template is stored as a Region. */
function areaOrigin(activity: unknown): Point | undefined {
  const isRegion = game.release.generation >= 14;
  const areas = v.parse(
    v.array(v.unknown()),
    valueAt(canvas.scene, isRegion ? "regions.contents" : "templates.contents"),
  );
  const area = areas.findLast((candidate) => valueAt(candidate, "flags.dnd5e.origin") === activity);
  const position = isRegion ? valueAt(area, "shapes.0") : area;
  return v.is(Place, position) ? { x: position.x, y: position.y } : undefined;
}

/**
 * Finds where the effect comes from: its template, or else the token that used it. Returns undefined unless the save
 * was begun from the effect's card.
 */
function originOf(event: unknown): TokenDocument | Point | undefined {
  const card = event ? closestTo(event as Event, "[data-message-id]") : null;
  const message = game.messages.get(card?.dataset.messageId ?? "");
  const activity = valueAt(message, "flags.dnd5e.activity.uuid");
  if (activity === undefined) return undefined;
  return areaOrigin(activity) ?? speakerOf(message) ?? tokenOf(callMethod(message, "getAssociatedActor"));
}

function coverSave(host: AdapterHost, config: unknown, message: unknown): void {
  const token = speakerOf(valueAt(message, "data")) ?? tokenOf(valueAt(config, "subject"));
  if (!token || valueAt(config, "ability") !== "dex") return;
  const origin = originOf(valueAt(config, "event"));
  const grade = gradeOf(host.shelterOf(token, origin));
  if (grade === "none") return;
  const roll = needShape(SaveRoll, valueAt(config, "rolls.0"));
  const gain = gainIn(roll, grade);
  if (origin) {
    roll.parts.push("@digInCover");
    Object.assign(roll.data, { digInGrade: grade, digInCover: gain });
  } else if (gain > 0) {
    // A save from the sheet has no known origin. It may be against a pit or a spell from inside, where the works are no
    // help, so the player is only told what they could add.
    const cover = t(`System.Dnd5e.cover.${grade}.name`, { bonus: COVER_BONUS[grade] });
    notify("info", t("System.Dnd5e.saveMayGain", { cover, gain }));
  }
}

export function coverSaves(host: AdapterHost): void {
  onHook("dnd5e.preRollSavingThrowV2", "attack", (config, _dialog, message) => {
    coverSave(host, config, message);
  });
  // The bonus is recomputed here, because Simple Cover 5e lets the player choose other cover in the prompt.
  onHook("dnd5e.buildSavingThrowRollConfig", "attack", (_prompt, config) => {
    const roll = needShape(SaveRoll, config);
    const { digInGrade } = roll.data;
    if (digInGrade) roll.data.digInCover = gainIn(roll, digInGrade);
  });
  onHook("dnd5e.postSavingThrowRollConfiguration", "attack", (rolls, _config, _dialog, message) => {
    const data = valueAt(rolls, "0.data");
    if (!v.is(SaveData, data) || !data.digInCover) return;
    Object.assign(needShape(v.object({}), valueAt(message, "data.flags.dnd5e.roll")), { digInCover: data.digInGrade });
  });
}
