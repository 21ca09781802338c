// This file finds where the effect behind a saving throw comes from. The system links an area to its activity but not
// to one cast of it, so Dig In notes the cast on the area as that is placed.
import { buildFlagData, readFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { findClosestElement } from "../../foundry/interface/elements.js";
import type { Point } from "../../geometry/plane.js";
import { type Area, findAreaOrigin, findNewestArea, reachesToken } from "../areas.js";
import { watchSystemHook } from "../hooking.js";
import { callMethod, readPath } from "../untyped.js";
import { findTokenOnCanvas, listTokensOnCanvas } from "../viewed-tokens.js";

/** A cast is one use of a spell or an item. Its `card` is the chat card of that use. */
export interface Cast {
  card: ChatMessage;
  activity: unknown;
  caster: TokenDocument | undefined;
}

const readCardActivityUuid = (card: unknown): unknown =>
  readPath(card, "system.activity.uuid") ?? readPath(card, "flags.dnd5e.activity.uuid");

/** Version 6 has the activity in a flag of that name, and uses `origin` for the caster's token. */
const readAreaActivityUuid = (area: unknown): unknown =>
  readPath(area, "flags.dnd5e.activity") ?? readPath(area, "flags.dnd5e.origin");

/** A card for a roll names the card of the use that it came from. Any other card is the card of a use itself. */
function getUsageCard(card: ChatMessage): ChatMessage {
  const origin = readPath(card, "system.origin") ?? readPath(card, "flags.dnd5e.originatingMessage");
  return game.messages.get(String(readPath(origin, "id") ?? origin)) ?? card;
}

const findNewestUsageCard = (matches: (activityUuid: string) => boolean): ChatMessage | undefined =>
  game.messages.contents.findLast((card) => {
    const uuid = readCardActivityUuid(card);
    return typeof uuid === "string" && matches(uuid) && getUsageCard(card) === card;
  });

/** The system posts the card of a use before it places the area, so the area belongs to the newest such card. */
export function linkAreasToCasts(): void {
  for (const hook of ["preCreateMeasuredTemplate", "preCreateRegion"]) {
    watchSystemHook(hook, "save", (area) => {
      const activityUuid = readAreaActivityUuid(area);
      const card = activityUuid ? findNewestUsageCard((uuid) => uuid === activityUuid) : undefined;
      if (card) callMethod(area, "updateSource", buildFlagData({ cast: idOf(card) }));
    });
  }
}

export function findSpeakerToken(message: unknown): TokenDocument | undefined {
  const id = readPath(message, "speaker.token");
  return listTokensOnCanvas().find((token) => token.id === id);
}

/**
 * Finds the card that asks for a save. The system's own button passes its click. Midi-QOL passes no click, but names
 * the card, or in older versions only the item.
 */
function findAskingCard(config: unknown, message: unknown): ChatMessage | undefined {
  const event = readPath(config, "event");
  const clickedId = event && findClosestElement(event as Event, "[data-message-id]")?.dataset.messageId;
  const midiCardId = String(readPath(config, "midiOptions.itemCardUuid")).split(".").at(-1);
  const itemUuid = readPath(config, "midiOptions.saveItemUuid");
  return (
    [readPath(message, "data.system.origin"), clickedId, midiCardId]
      .map((id) => game.messages.get(String(id)))
      .find(Boolean) ??
    (typeof itemUuid === "string" ? findNewestUsageCard((uuid) => uuid.startsWith(`${itemUuid}.`)) : undefined)
  );
}

/** Returns undefined for a save that no spell or item asked for, such as one that is rolled from the sheet. */
export function findCastBehindSave(config: unknown, message: unknown): Cast | undefined {
  const asking = findAskingCard(config, message);
  if (!asking || !readCardActivityUuid(asking)) return undefined;
  const card = getUsageCard(asking);
  return {
    card,
    activity: callMethod(card, "getAssociatedActivity"),
    caster: findSpeakerToken(card) ?? findTokenOnCanvas(callMethod(card, "getAssociatedActor")),
  };
}

/** Midi-QOL can place an area before it posts the card, and lists the area on that card. */
const findAreaListedByMidi = ({ card }: Cast): Area | undefined => {
  const listed = [
    readPath(card, "system.midi.state.templateUuids"),
    readPath(card, "flags.midi-qol.templateUuid"),
  ].flat();
  return findNewestArea(({ id }) => listed.some((uuid) => typeof uuid === "string" && uuid.endsWith(`.${id ?? ""}`)));
};

/**
 * Finds where a cast's effect comes from: its area, or else the caster. An earlier cast's area counts only for an
 * effect that lasts, such as a web, whose card is posted again for each save, and only if it reaches whoever saves.
 */
export function findCastOrigin(cast: Cast, saver: TokenDocument): TokenDocument | Point | undefined {
  const { card, activity, caster } = cast;
  const isLasting = (readPath(activity, "duration.units") ?? "inst") !== "inst";
  const area =
    findAreaListedByMidi(cast) ??
    findNewestArea((other) => readFlag(other, "cast") === card.id) ??
    (isLasting
      ? findNewestArea(
          (other) => readAreaActivityUuid(other) === readCardActivityUuid(card) && reachesToken(other, saver),
        )
      : undefined);
  return findAreaOrigin(area) ?? caster;
}
