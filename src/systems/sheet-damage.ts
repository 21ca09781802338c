// This file changes one character sheet through the game system's adapter, and measures what that changed.
import * as v from "valibot";
import { listGmsAndOwners } from "../foundry/audience.js";
import { buildFlagData, type FlagUpdates, hasAnyFlag } from "../foundry/flags.js";
import { t } from "../foundry/i18n.js";
import { findActorWithSheet, isNamePublic } from "../foundry/tokens.js";
import { clamp } from "../rules/arithmetic.js";
import { USUAL_DAMAGE_TYPES } from "../rules/fighting/weapon.js";
import { type ApplyStep, SheetFigures } from "../storage/sheet-steps.js";
import { findActiveAdapter, getGameDice } from "./active.js";
import type { DamageAdapter, DamageField, SheetHit } from "./adapter-damage.js";
import { runGuarded } from "./guard.js";
import { DamageFields } from "./schemas.js";
import { isFeatureSwitchedOff } from "./switch.js";
import { readPath } from "./untyped.js";

const findDamageAdapter = (): DamageAdapter | undefined => findActiveAdapter()?.damage;

export const canApplyDamage = (): boolean => !!findDamageAdapter() && !isFeatureSwitchedOff("applyDamage");

export const listDamageTypes = (): string[] => findDamageAdapter()?.types ?? USUAL_DAMAGE_TYPES[getGameDice()];

/** Throws if the adapter does. Undo uses the fields even while Apply is switched off. */
function requireDamageFields(actor: Actor): DamageField[] {
  return v.parse(DamageFields, findDamageAdapter()?.fieldsOf(actor) ?? []);
}

/** Returns false if there is no Apply, or the token has no sheet that damage can be put on. */
export function canTakeDamage(token: TokenDocument): boolean {
  const actor = canApplyDamage() ? findActorWithSheet(token.actor) : null;
  return !!actor && !!runGuarded("applyDamage", () => requireDamageFields(actor).length > 0);
}

/** Returns the key of the hit points that the token shares with tokens of other actors, if it does. */
export const findSharedPool = (token: TokenDocument): string | undefined =>
  runGuarded("applyDamage", () => v.parse(v.optional(v.string()), findDamageAdapter()?.poolOf?.(token)));

export function readLastingFigures(actor: Actor): SheetFigures | undefined {
  return runGuarded("applyDamage", () =>
    v.parse(v.optional(SheetFigures), findDamageAdapter()?.lastingFiguresOf?.(actor)),
  );
}

export function findFollowUp(actor: Actor, changes: SheetFigures): string | undefined {
  return runGuarded("applyDamage", () =>
    v.parse(v.optional(v.string()), findDamageAdapter()?.followUpOf?.(actor, changes)),
  );
}

/**
 * The stored value is read, because the prepared one includes effects, which an update must not store. A system that
 * shows a value cut down to its maximum takes damage from there, so the excess does not count.
 */
function readStoredValue(actor: Actor, { path, max }: DamageField): number {
  const stored = Number(readPath(actor._source, path)) || 0;
  return max && readPath(actor, path) === max ? Math.min(stored, max) : stored;
}

function dropZeros(figures: [string, number][]): SheetFigures {
  return Object.fromEntries(figures.filter(([, value]) => value !== 0));
}

/**
 * Keeps the system's own card for the hit out of the chat. Any other card that names a token whose name is secret is
 * whispered to the GMs and the token's owners.
 */
function suppressOrWhisperCard(message: ChatMessage, token: TokenDocument, actor: Actor): boolean {
  if (hasAnyFlag(message)) return true;
  if (runGuarded("applyDamage", () => findDamageAdapter()?.isOwnCard?.(message))) return false;
  const text = `${message.speaker.alias ?? ""} ${message.flavor} ${message.content}`;
  const names = [token.name, actor.name].flatMap((name) => [name, foundry.utils.escapeHTML(name)]);
  const isAboutToken = message.speaker.actor === actor.id || names.some((name) => text.includes(name));
  if (isAboutToken && !isNamePublic(token) && message.whisper.length === 0)
    message.updateSource({ whisper: listGmsAndOwners([token]) });
  return true;
}

/** A type of damage that the game system does not know counts as none. */
function dropUnknownTypes({ parts, ...hit }: SheetHit): SheetHit {
  const findKnownType = (type: string | undefined): string | undefined =>
    listDamageTypes().find((known) => known === type);
  const knownParts = parts?.map(({ damage, type }) => ({ damage, type: findKnownType(type) }));
  return { ...hit, type: findKnownType(hit.type), ...(knownParts && { parts: knownParts }) };
}

/**
 * Applies a hit, and returns how much each field changed. `buildFlags` is given the changes that the system is about
 * to write, and its flags are stored in that same write. If it returns false, the write is stopped. Throws only if the
 * sheet was left as it was.
 */
export async function applyToSheet(
  token: TokenDocument,
  actor: Actor,
  hit: SheetHit,
  buildFlags: (changes: SheetFigures) => FlagUpdates | false,
): Promise<SheetFigures> {
  const fields = requireDamageFields(actor).map((field) => ({ ...field, before: readStoredValue(actor, field) }));
  const measureChanges = (update: object = {}): SheetFigures =>
    dropZeros(
      fields.map((field) => {
        const written = readPath(update, field.path);
        return [field.id, (written === undefined ? readStoredValue(actor, field) : Number(written)) - field.before];
      }),
    );
  const hasAny = (changes: SheetFigures): boolean => Object.keys(changes).length > 0;
  let attempted: SheetFigures = {};
  const updateHook = Hooks.on("preUpdateActor", (updated, update) => {
    if (updated.uuid !== actor.uuid || !hasAny(measureChanges(update))) return true;
    attempted = measureChanges(update);
    const flags = buildFlags(attempted);
    if (flags) update.flags = { ...update.flags, ...buildFlagData(flags).flags };
    return !!flags;
  });
  const cardHook = Hooks.on("preCreateChatMessage", (message) => suppressOrWhisperCard(message, token, actor));
  try {
    await findDamageAdapter()?.apply(actor, dropUnknownTypes(hit), token);
  } catch (error) {
    if (!hasAny(measureChanges())) throw error;
    console.warn(error);
  } finally {
    Hooks.off("preUpdateActor", updateHook);
    // A system may not wait for its own card, which can then still be on its way.
    setTimeout(() => {
      Hooks.off("preCreateChatMessage", cardHook);
    });
  }
  if (hasAny(attempted) && !hasAny(measureChanges())) throw new Error(t("Refusal.vetoed"));
  return measureChanges();
}

/**
 * These reasons can keep Undo from restoring a sheet in any game system. Any other reason is the id of one of the
 * adapter's lasting figures.
 */
export const GENERAL_UNDO_OBSTACLES = ["gone", "healed", "copied"] as const;

/**
 * Builds the update that gives applied damage back, and lists what it cannot give back. The difference is added to the
 * present values, so that later damage stays.
 */
export function planUndo(actor: Actor, applied: ApplyStep): { update: Record<string, number>; notRestored: string[] } {
  const fields = requireDamageFields(actor);
  const changes = v.parse(SheetFigures, findDamageAdapter()?.changesToUndo?.(actor, applied) ?? applied.changes);
  const update: Record<string, number> = {};
  const notRestored = new Set<string>();
  for (const [id, change] of Object.entries(changes)) {
    const field = fields.find((other) => other.id === id);
    if (!field) {
      notRestored.add("gone");
      continue;
    }
    const now = readStoredValue(actor, field);
    // A maximum of 0 belongs to a sheet that is not filled in.
    const highest = field.max && field.max > 0 ? Math.max(now, field.max) : Infinity;
    const restored = clamp(now - change, Math.min(now, 0), highest);
    if (restored !== now - change) notRestored.add("healed");
    if (restored !== now) update[field.path] = restored;
  }
  const lastingNow = readLastingFigures(actor);
  for (const [id, before] of Object.entries(applied.lasting ?? {}))
    if (lastingNow && lastingNow[id] !== before) notRestored.add(id);
  return { update, notRestored: [...notRestored] };
}
