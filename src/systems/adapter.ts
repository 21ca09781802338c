import type { Point } from "../geometry/plane.js";
import type { Counting, Edge } from "../rules/dice/model.js";
import type { Check, Dice } from "../rules/dice/models.js";
import type { Skill } from "../rules/dice/skills.js";
import type { Template } from "../rules/sitrep/numbers.js";
import type { Hit } from "../rules/works/hits.js";

/** Something that a character can roll: one of the rules' skills, or one that only their system knows. */
export interface SkillOption {
  /** A `Skill`, or an id of the adapter's own. */
  id: string;
  /** Ready to show. */
  label: string;
  /** The d100 total, or the bonus to a d20. Undefined when the sheet does not say, so that the player types it. */
  total: number | undefined;
  /** Like a Lancer trigger, it may stand in for a building test too. */
  trigger?: boolean;
}

/** It has `advantage` and `disadvantage` only where the player chose otherwise than the sheet says. */
export interface RollRequest extends Edge {
  actor: Actor | null;
  skill: SkillOption & { total: number };
  /** The sum of the modifiers in d100 points, already held within ±60. In Lancer each 10 is one Accuracy, and on a d20 each 5 is 1. */
  modifier: number;
  /** For dice that have one. In a contest the check holds it too, but it decides nothing. */
  dc?: number;
  contested?: boolean;
  /** What the roll is for, ready to show. */
  title: string;
  /** Handed back through `AdapterHost.rerolled` when the system re-rolls this test. */
  reference?: string;
}

/** What the works give one target against one attack. */
export interface Shelter {
  cover: number;
  /** 0 or less: the penalty on ranged attacks. */
  concealment: number;
  /** Where it comes from, ready to show to this user. */
  source: string;
  /** It is a wall's. If no origin was given, it holds only for an attack from across the wall. */
  directional?: boolean;
}

/** What cover made of one hit. */
export interface Absorbed {
  stopped: number;
  damage: number;
  penetration: number;
}

/** What Dig In does for an adapter. */
export interface AdapterHost {
  /** Null when the works give it nothing against an attack from `origin`: the attacker, or the centre of a blast. */
  shelterOf(target: TokenDocument, origin?: TokenDocument | Point): Shelter | null;
  /** Puts a ranged hit through the target's cover, records the wear and reports it in chat. */
  absorb(target: TokenDocument, hit: Omit<Hit, "kind">, origin?: TokenDocument | Point): Promise<Absorbed>;
  /** An attack is being prepared; a ducked attacker is warned. */
  attacking(attacker: TokenDocument): void;
  /** Whether the scene in view has works that this user can see. */
  seesWorks(): boolean;
  /** Calls the listener whenever the works of the scene in view change. */
  onWorksChanged(listener: () => void): void;
  /** Calls the listener whenever the cover of a token on that scene may have changed. */
  onCoverChanged(listener: () => void): void;
  /** The system re-rolled the test that was requested with this reference. */
  rerolled(reference: string, check: Check): void;
}

/**
 * One game system. Every member but `id` is optional: what is absent is done the generic way, and so is a feature
 * that throws or answers in the wrong shape.
 */
export interface SystemAdapter {
  id: string;
  dice?: Dice;
  counting?: Counting;
  /** Where some actors count Degrees of Success in another way than `counting`. */
  countingOf?(actor: Actor): Counting;
  /** Undefined when this kind of actor has no such skill. */
  skillTotal?(actor: Actor, skill: Skill): number | undefined;
  /** What the actor may roll in a contest. */
  contestSkills?(actor: Actor): SkillOption[];
  hasLeapUp?(actor: Actor): boolean;
  /** What the system adds to each of the actor's tests beyond the sheet's total, in d100 points, for our own dice. */
  standingModifier?(actor: Actor): number;
  /** Whether the sheet gives advantage or disadvantage on the skill with this id. */
  edgeOf?(actor: Actor, skill: string): Edge;
  /** Rolls through the system's own prompt or card. Null when the player cancels; undefined to leave it to our dice. */
  roll?(request: RollRequest & { actor: Actor }): Promise<Check | null | undefined>;
  /** As `roll`, but with no prompt, and no card if `quiet`. It takes the place of our own dice. */
  rollAtOnce?(request: RollRequest & { actor: Actor; quiet: boolean }): Promise<Check | null | undefined>;
  /** The same for all actors that are one character, as a pilot and their mech are. */
  characterKey?(actor: Actor): string;
  isPc?(actor: Actor): boolean;
  isDestroyed?(actor: Actor): boolean;
  /** Takes no part in contests, and holds no zone: a deployable, or a pilot inside their mech. */
  isBystander?(token: TokenDocument): boolean;
  /** Which of Lancer's templates it has, or their like. They set its weight in a zone. */
  templatesOf?(actor: Actor): Template[];
  /** Tells apart the turns of a combatant who has several in a round. */
  activation?(combatant: Combatant): number;
  /** Flags that keep an objective's token at the size that it was given. */
  objectiveFlags?: Record<string, Record<string, unknown>>;
  /** The type of actor that does least, for tokens which have no other. Without this, the system's NPC. */
  standInType?: string;
  /** Movement actions that the system calls teleports although they cross the ground, as a push does. */
  groundActions?: string[];
  /** Called once, when the game is ready: the place to put cover into the system's attacks. */
  install?(host: AdapterHost): void;
  /** What `roll` and `install` lean on, for the self-check: a name, and a test that changes nothing. */
  assumptions?: Record<string, () => boolean>;
}
