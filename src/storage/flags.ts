// This file is the registry of Dig In's flags. A flag that is not declared here cannot be read or written by name.
import * as v from "valibot";
import { DICE, type Dice } from "../rules/dice/models.js";
import { MAX_WEIGHT } from "../rules/sitrep/numbers.js";
import { ZONE_ROLES } from "../rules/sitrep/presets.js";
import {
  AlteredFlag,
  Arrival,
  CardFlag,
  LastRound,
  LeftBehind,
  LentSight,
  RaisedToken,
  READY_MADE_IDS,
  RegionLayout,
  WorkPart,
} from "./flag-values.js";
import { DamageReceipt } from "./sheet-steps.js";
import { keyedSchema } from "./values.js";

type DocumentName =
  | "Actor"
  | "ChatMessage"
  | "Combat"
  | "MeasuredTemplate"
  | "Region"
  | "RegionBehavior"
  | "Scene"
  | "Tile"
  | "Token"
  | "Wall";

/**
 * A removal says what happens to a document that has the flag when Dig In is removed from a world.
 * - `unset`: the flag is removed.
 * - `unsetFirst`: the flag is removed before any document is deleted, so that no deletion is recorded in it as a loss.
 * - `restore`: the document gets back the values that Dig In changed, and the flag is removed.
 * - `deleteDocument`: the document is deleted, because Dig In made it.
 * - `deleteIfUnused`: the actor is deleted, unless a token that stays still needs it.
 */
export type Removal = "unset" | "unsetFirst" | "restore" | "deleteDocument" | "deleteIfUnused";

interface FlagDefinition {
  on: readonly DocumentName[];
  /** A stored value that does not fit the schema is read as if the flag were not set. */
  schema: v.GenericSchema;
  /**
   * Foundry lets a player write any flag on their own documents, so this field decides which values are believed.
   * - `gm`: the flag is ignored on a document that a player owns.
   * - `gmOnScene`: the GM may set the flag on any token, so its value is kept in the scene's `tokenMarks`. The token
   *   has it too, so that a pasted copy does, but that value is ignored if a player owns the token.
   * - `owner`: a player's client writes the flag on that player's own document. It must not affect a score or a side.
   */
  writtenBy: "gm" | "gmOnScene" | "owner";
  onRemoval: Removal;
}

/**
 * A journal has no schema here. It is validated entry by entry as it is read (see journal.ts), so that the reader can
 * report whether it is damaged or newer.
 */
const UnreadJournal = v.unknown();

/** A flag with this definition holds the skill totals that were typed for a character, keyed by skill. */
const TYPED_TOTALS = {
  on: ["Actor", "Token"],
  schema: v.record(v.string(), v.unknown()),
  writtenBy: "owner",
  onRemoval: "unset",
} as const satisfies FlagDefinition;

/** Each kind of dice has its own totals, because a d100 target of 40 must not become a d20 bonus of +40. */
const TYPED_TOTALS_BY_DICE = Object.fromEntries(DICE.map((dice) => [`skills-${dice}`, TYPED_TOTALS])) as Record<
  `skills-${Dice}`,
  typeof TYPED_TOTALS
>;

export const FLAGS = {
  /** This flag holds a work's journal: its plan, tests, hits, hazards, links and requests for rolls. */
  work: { on: ["Region"], schema: UnreadJournal, writtenBy: "gm", onRemoval: "unset" },
  /** This flag holds the order in which a work's occupants arrived. */
  places: { on: ["Region"], schema: v.array(Arrival), writtenBy: "gm", onRemoval: "unset" },
  /** This flag holds the occupants that a work was moved away from, so that they get their slots back with it. */
  leftBehind: { on: ["Region"], schema: v.array(LeftBehind), writtenBy: "gm", onRemoval: "unset" },
  /** This flag records how Dig In laid out a work's Region. A Region that the GM drew has no such flag. */
  laid: { on: ["Region"], schema: RegionLayout, writtenBy: "gm", onRemoval: "deleteDocument" },
  /** The Tile, the Region of wire or the wall belongs to a work. */
  part: { on: ["Tile", "Region", "Wall"], schema: WorkPart, writtenBy: "gm", onRemoval: "deleteDocument" },
  /** A work has changed this wall or stair. */
  altered: { on: ["Wall", "RegionBehavior"], schema: AlteredFlag, writtenBy: "gm", onRemoval: "restore" },
  /** This flag holds the journals of the scene's sitreps, including the archived ones, keyed by id. */
  sitreps: { on: ["Scene"], schema: keyedSchema(v.string(), UnreadJournal), writtenBy: "gm", onRemoval: "unsetFirst" },
  /** This flag holds the journal of the scene's deadline, stores, assignments and proposals. */
  preparation: { on: ["Scene"], schema: UnreadJournal, writtenBy: "gm", onRemoval: "unsetFirst" },
  /**
   * This flag holds the scene's own journal: clocked hours, the scale, blasts, volleys, damage to sheets and receipts.
   */
  journal: { on: ["Scene"], schema: UnreadJournal, writtenBy: "gm", onRemoval: "unset" },
  /** This flag holds the queue of GM tabs that are about to apply damage. Each ticket's value is the id of its tab. */
  damageLock: { on: ["Scene"], schema: v.record(v.string(), v.string()), writtenBy: "gm", onRemoval: "unset" },
  lastRound: { on: ["Scene"], schema: LastRound, writtenBy: "gm", onRemoval: "unset" },
  /** This flag records the cards that have been posted, so that clearing the chat log brings none of them back. */
  posted: { on: ["Scene"], schema: v.record(v.string(), v.string()), writtenBy: "gm", onRemoval: "unset" },
  /** This flag holds the flags that GMs have set on the scene's tokens, keyed by token id. */
  tokenMarks: {
    on: ["Scene"],
    schema: v.record(v.string(), v.record(v.string(), v.unknown())),
    writtenBy: "gm",
    onRemoval: "unset",
  },
  /** This flag lists the Observer permissions that the GM has lent to the players of extracted PCs. */
  lentSight: { on: ["Scene"], schema: v.array(LentSight), writtenBy: "gm", onRemoval: "restore" },
  /** This flag lists the tokens that a watchtower has raised. */
  raised: { on: ["Scene"], schema: v.array(RaisedToken), writtenBy: "gm", onRemoval: "restore" },
  /** This flag holds a snapshot of the scene as it was prepared. It is JSON, so that an update replaces it whole. */
  snapshot: { on: ["Scene"], schema: v.string(), writtenBy: "gm", onRemoval: "unset" },
  /** Dig In made the scene to be played as it is. Removal deletes it unless the GM has changed it. */
  sample: { on: ["Scene"], schema: v.number(), writtenBy: "gm", onRemoval: "unset" },
  /** The scene, or this part of its map, is of the ready-made defence with this id. */
  readyMade: { on: ["Scene", "Tile", "Wall"], schema: v.picklist(READY_MADE_IDS), writtenBy: "gm", onRemoval: "unset" },
  /**
   * This flag holds the id of the tab that has begun to remove Dig In. No other GM tab may put back what it removes.
   */
  leaving: { on: ["Scene"], schema: v.string(), writtenBy: "gm", onRemoval: "unset" },
  /** The self-check made this document, and deletes it when it ends. */
  scratch: {
    on: ["Scene", "Actor", "Combat", "ChatMessage"],
    schema: v.literal(true),
    writtenBy: "gm",
    onRemoval: "deleteDocument",
  },
  /** This flag holds the role that a Region has as a zone of the sitrep. */
  role: { on: ["Region"], schema: v.nullable(v.picklist(ZONE_ROLES)), writtenBy: "gm", onRemoval: "unset" },
  /** Dig In made this zone or objective. */
  made: { on: ["Region", "Token"], schema: v.number(), writtenBy: "gm", onRemoval: "deleteDocument" },
  /** Dig In drew this Region around an objective, and deletes it with the objective. */
  zone: { on: ["Region"], schema: v.number(), writtenBy: "gm", onRemoval: "deleteDocument" },
  /** The token is an objective. */
  objective: { on: ["Token"], schema: v.boolean(), writtenBy: "gmOnScene", onRemoval: "restore" },
  /** This flag holds the picture that an objective had before it was given one of Dig In's. */
  ownArt: { on: ["Token"], schema: v.nullable(v.string()), writtenBy: "gmOnScene", onRemoval: "restore" },
  /** Dig In has switched off the game system's automatic size for an objective. */
  sizeFixed: { on: ["Token"], schema: v.boolean(), writtenBy: "gmOnScene", onRemoval: "restore" },
  /** Dig In has hidden the token because it left the map. The value says whether it was hidden before that. */
  extracted: {
    on: ["Token"],
    schema: v.nullable(v.picklist(["hidden", "shown"])),
    writtenBy: "gmOnScene",
    onRemoval: "restore",
  },
  /** The token is blank: it has no character sheet of its own. The value says whether it is a PC. */
  pc: { on: ["Token"], schema: v.boolean(), writtenBy: "gm", onRemoval: "unset" },
  /** A player's character fights for the enemy. */
  turncoat: { on: ["Token"], schema: v.boolean(), writtenBy: "gmOnScene", onRemoval: "unset" },
  /** This flag says how much the token counts for in a zone. */
  weight: {
    on: ["Token"],
    schema: v.nullable(v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_WEIGHT))),
    writtenBy: "gmOnScene",
    onRemoval: "unset",
  },
  /** The token is a Comrade. */
  comrade: { on: ["Token"], schema: v.boolean(), writtenBy: "gmOnScene", onRemoval: "unset" },
  /** This flag holds the key of the character that a Comrade belongs to. */
  comradeOf: { on: ["Token"], schema: v.nullable(v.string()), writtenBy: "gmOnScene", onRemoval: "unset" },
  /** The character has a Comrade that has no token. */
  hasComrade: { on: ["Actor", "Token"], schema: v.boolean(), writtenBy: "owner", onRemoval: "unset" },
  /** This flag holds the latest change that each scene made to the actor's sheet. Only a GM's client writes it. */
  damageReceipts: { on: ["Actor"], schema: v.array(DamageReceipt), writtenBy: "owner", onRemoval: "unset" },
  /** This flag holds the skill of the token's last contest. */
  lastSkill: { on: ["Token"], schema: v.string(), writtenBy: "owner", onRemoval: "unset" },
  /** This flag holds the token's position in the queue of each work that it entered while no GM was connected. */
  entered: { on: ["Token"], schema: v.record(v.string(), v.number()), writtenBy: "owner", onRemoval: "unset" },
  /**
   * The actor is the blank one that objectives and blank tokens share. The value is the actor's own id, so that
   * a duplicate is an ordinary actor. Before format 3 the value was a number.
   */
  standIn: { on: ["Actor"], schema: v.union([v.string(), v.number()]), writtenBy: "gm", onRemoval: "deleteIfUnused" },
  /** This flag holds the id of the game system's chat card for the cast that placed a spell's area. */
  cast: { on: ["MeasuredTemplate", "Region"], schema: v.string(), writtenBy: "owner", onRemoval: "unset" },
  /** This flag says which cover is in a roll on the game system's own card: each target's, or else the roller's. */
  coverNotes: {
    on: ["ChatMessage"],
    schema: v.array(
      v.object({ grade: v.string(), target: v.optional(v.object({ uuid: v.string(), name: v.string() })) }),
    ),
    writtenBy: "owner",
    onRemoval: "unset",
  },
  /** The message is a card. */
  card: { on: ["ChatMessage"], schema: CardFlag, writtenBy: "gm", onRemoval: "deleteDocument" },
  /** This flag holds the typed totals for the dice that format 1 rolled in this game system. */
  skills: TYPED_TOTALS,
  ...TYPED_TOTALS_BY_DICE,
} as const satisfies Record<string, FlagDefinition>;

export type FlagName = keyof typeof FLAGS;

export type FlagValue<Name extends FlagName> = v.InferOutput<(typeof FLAGS)[Name]["schema"]>;

export type TokenMarkName = {
  [Name in FlagName]: (typeof FLAGS)[Name]["writtenBy"] extends "gmOnScene" ? Name : never;
}[FlagName];

export const isTokenMarkName = (name: string): name is TokenMarkName =>
  isFlagName(name) && FLAGS[name].writtenBy === "gmOnScene";

export const isFlagName = (name: string): name is FlagName => Object.hasOwn(FLAGS, name);

/** Lists the flags that are removed in this way from this type of document. */
export function listFlagsRemovedBy(removal: Removal, documentName: string): FlagName[] {
  const matches = ({ on, onRemoval }: FlagDefinition): boolean =>
    onRemoval === removal && on.some((name) => name === documentName);
  return Object.keys(FLAGS)
    .filter(isFlagName)
    .filter((name) => matches(FLAGS[name]));
}
