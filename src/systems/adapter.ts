// These types are the contract between Dig In and the adapter for a game system.
import type { Point } from "../geometry/plane.js";
import type { AdvantageState, Counting, DieRules } from "../rules/dice/model.js";
import type { Check, Dice } from "../rules/dice/models.js";
import type { Skill } from "../rules/dice/skills.js";
import type { SaveCheck, Share } from "../rules/fighting/saves.js";
import type { Save } from "../rules/fighting/weapon.js";
import type { NpcTemplate } from "../rules/sitrep/numbers.js";
import type { Side } from "../rules/sitrep/sides.js";
import type { Hit } from "../rules/works/hits.js";
import type { DamageAdapter, ItemWeapon, SheetWeapon, VolleyAdapter } from "./adapter-damage.js";
import type { SwitchableFeature } from "./switch.js";

/** A skill that a character can roll is either one of the rules' skills or one that only their system knows. */
export interface SkillOption {
  /** The id is a `Skill`, or an id that the adapter defines. */
  id: string;
  /** The label is already translated. */
  label: string;
  /**
   * The total is a d100 target, or the bonus to a d20. When the sheet has none, it is undefined and the player types
   * it.
   */
  total: number | undefined;
  /** True means that the skill may also be rolled for a building test, as a Lancer trigger may. */
  trigger?: boolean;
}

/**
 * A request describes one roll. The fields `advantage` and `disadvantage` are present only if the player's choice
 * differs from what the sheet says.
 */
export interface RollRequest extends AdvantageState {
  actor: Actor | null;
  skill: SkillOption & { total: number };
  /**
   * The modifier is the sum of all modifiers in d100 points, already clamped to ±60. In Lancer each 10 points are one
   * Accuracy, and on a d20 each 5 points are a bonus of 1.
   */
  modifier: number;
  /** The DC is given only for dice that use one. A contest's check stores it too, but there it decides nothing. */
  dc?: number;
  contested?: boolean;
  /** The title says what the roll is for, and is already translated. */
  title: string;
  /** The adapter passes the reference back to `AdapterHost.rerolled` when the system re-rolls this roll. */
  reference?: string;
  /**
   * This is set if the roll is a save against a blast. The skill's id is then the kind of save, and `coverModifier` is
   * the part of the modifier that comes from cover.
   */
  save?: { coverModifier: number };
}

/** Without a save adapter, a save against a blast is a test of Dodge that halves the damage. */
export interface SaveAdapter {
  /** These are the ids of the system's saves. The first is the one against explosions, which cover helps. */
  kinds: string[];
  /** Returns the sheet's total for a kind of save, or undefined if this actor has none. */
  totalOf(actor: Actor, kind: string): number | undefined;
  /**
   * Rolls a save, with the system's prompt if `prompts` is set, and without a card if `quiet` is. Without this method
   * a save is rolled as a skill is.
   */
  roll?(
    request: RollRequest & { actor: Actor; prompts: boolean; quiet: boolean },
  ): Promise<SaveCheck | null | undefined>;
  /** Returns the multiple of the damage that the actor takes after this roll. */
  shareOf?(actor: Actor, check: SaveCheck, save: Save & { kind: string }): Share;
}

/** A shelter is the protection that works give to one target against one attack. */
export interface Shelter {
  cover: number;
  /** Concealment is the penalty on ranged attacks, so it is 0 or less. */
  concealment: number;
  /** The source says where the shelter comes from, in text that can be shown to this user. */
  source: string;
  /**
   * True means that the shelter comes from a wall. If no origin was given, such a shelter applies only if the attack
   * comes from across the wall.
   */
  directional?: boolean;
}

/** This is one hit after cover: the damage that was stopped, and the damage and penetration that remain. */
export interface AbsorbedHit {
  stopped: number;
  damage: number;
  penetration: number;
}

/** The host holds the services that Dig In offers to an adapter. */
export interface AdapterHost {
  /**
   * Returns the target's shelter against an attack from `origin`, which is the attacker or the centre of a blast.
   * Returns null if the works give the target no protection against that attack.
   */
  shelterOf(target: TokenDocument, origin?: TokenDocument | Point): Shelter | null;
  /** Puts a ranged hit through the target's cover, records the wear and reports it in chat. */
  absorb(target: TokenDocument, hit: Omit<Hit, "kind">, origin?: TokenDocument | Point): Promise<AbsorbedHit>;
  /** Reports that an attack is being prepared, so that Dig In can warn an attacker who is ducked. */
  attacking(attacker: TokenDocument): void;
  /** Returns whether the scene in view has works that this user can see. */
  seesWorks(): boolean;
  /** Calls the listener whenever the works of the scene in view change. */
  onWorksChanged(listener: () => void): void;
  /** Calls the listener whenever the cover of a token on that scene may have changed. */
  onCoverChanged(listener: () => void): void;
  /** Reports that the system has re-rolled the roll that was requested with this reference. */
  rerolled(reference: string, check: Check): void;
}

/**
 * An assumption is a test of the game system. If it fails, the self-check switches off the features that it names. A
 * bare test stands for everything that rolls through the system or changes its rolls.
 */
type Assumption = (() => boolean) | { features: SwitchableFeature[]; holds(): boolean };

/**
 * An adapter connects Dig In to one game system. Every member but `id` is optional. Dig In falls back to its generic
 * behaviour for a feature that is absent, throws, or returns a value of the wrong shape.
 */
export interface SystemAdapter {
  id: string;
  dice?: Dice;
  counting?: Counting;
  /** Returns how this actor counts Degrees of Success, for systems in which some actors differ from `counting`. */
  countingOf?(actor: Actor): Counting;
  /** Returns the skill's total on the sheet, or undefined if this kind of actor has no such skill. */
  skillTotal?(actor: Actor, skill: Skill): number | undefined;
  /** Lists the skills that the actor may roll in a contest. */
  contestSkills?(actor: Actor): SkillOption[];
  hasLeapUp?(actor: Actor): boolean;
  /**
   * Returns the modifier, in d100 points, that the system adds to each of the actor's tests on top of the sheet's
   * total. Dig In adds it when it rolls its own dice.
   */
  standingModifier?(actor: Actor): number;
  /** Returns whether the sheet gives advantage or disadvantage on the skill with this id. */
  edgeOf?(actor: Actor, skill: string): AdvantageState;
  /** Returns how the actor's features change the d20 of the skill with this id. */
  dieRulesOf?(actor: Actor, skill: string): DieRules;
  /** Returns the DoS that the actor adds to a success with the skill with this id. */
  bonusDosOf?(actor: Actor, skill: string): number;
  /** Returns the DC of this roller's checks, for a system in which it goes by level. The GM can set one for all. */
  dcOf?(actor: Actor | null): number;
  /**
   * Rolls through the system's own prompt or card. Returns null if the player cancels, or undefined to have Dig In roll
   * its own dice.
   */
  roll?(request: RollRequest & { actor: Actor }): Promise<Check | null | undefined>;
  /**
   * Rolls as `roll` does, but opens no prompt, and posts no card if `quiet` is set. Dig In calls this method
   * instead of rolling its own dice.
   */
  rollAtOnce?(request: RollRequest & { actor: Actor; quiet: boolean }): Promise<Check | null | undefined>;
  /** Returns a key that is shared by all actors that are one character, such as a pilot and their mech. */
  characterKey?(actor: Actor): string;
  isPc?(actor: Actor): boolean;
  /** Returns the actor's side, or null for neither, in a system where that does not go by a token's disposition. */
  sideOf?(actor: Actor): Side | null;
  isDestroyed?(actor: Actor): boolean;
  /**
   * Returns whether the token takes no part in contests and holds no zone. A deployable is such a bystander, and so is
   * a pilot inside their mech. `isDefeated` says whether another token is out of the fight.
   */
  isBystander?(token: TokenDocument, isDefeated: (other: TokenDocument) => boolean): boolean;
  /** Returns whether the token is inside another, as a pilot is in their mech, so that no blast reaches it. */
  isMounted?(token: TokenDocument, isDefeated: (other: TokenDocument) => boolean): boolean;
  /** Without this member there is no Apply, and the cards say what to enter. */
  damage?: DamageAdapter;
  saves?: SaveAdapter;
  volleys?: VolleyAdapter;
  /** Reads the weapon of an item that the GM has dragged from a sheet. */
  readWeapon?(item: Item): ItemWeapon | Promise<ItemWeapon>;
  /** Lists the weapons on the actor's sheet, with the likeliest first. */
  weaponsOf?(actor: Actor): SheetWeapon[];
  /** Lists the actor's Lancer NPC templates, or this system's equivalents. Templates set its weight in a zone. */
  templatesOf?(actor: Actor): NpcTemplate[];
  /** Returns a number that distinguishes the turns of a combatant who has several in one round. */
  activation?(combatant: Combatant): number;
  /** These flags keep an objective's token at the size that it was given. */
  objectiveFlags?: Record<string, Record<string, unknown>>;
  /**
   * This actor type is used for the stand-in, the blank actor of tokens that have no other, so it should be the type
   * that does least. The default is the system's NPC type.
   */
  standInType?: string;
  /** The stand-in is created with this `system` data. */
  standInData?: Record<string, unknown>;
  /** The system calls these movement actions teleports, although they cross the ground, as a push does. */
  groundActions?: string[];
  /** True means that `install` also puts the system's damage through cover, so players are not offered Take a hit. */
  absorbsDamage?: boolean;
  /** True means that `install` also puts cover into the system's saving throws. */
  coversSaves?: boolean;
  /** Puts cover into the system's attacks. Dig In calls this method once, when the game is ready. */
  install?(host: AdapterHost): void;
  /**
   * The assumptions are what the adapter's rolls and hooks rely on in the system, for the self-check to verify. Each
   * has a name and a test that must change nothing.
   */
  assumptions?: Record<string, Assumption>;
}
