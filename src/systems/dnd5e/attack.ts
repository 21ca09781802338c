// Cover in an attack roll. Only the roll's own copies of each AC are changed, never the actor.
import * as v from "valibot";
import type { AdapterHost } from "../adapter.js";
import { callMethod, needShape, onHook, valueAt } from "../untyped.js";
import { targetedOnCanvas, tokenOf } from "../viewed-tokens.js";
import { COVER_BONUS, gradeOf } from "./grades.js";

const RANGED: unknown[] = ["rwak", "rsak"];

/** What a card lists of a target. The `uuid` is the actor's, and total cover makes `ac` null. */
const Target = v.object({ uuid: v.string(), ac: v.nullable(v.number()), digInCover: v.optional(v.string()) });
type Target = v.InferInput<typeof Target>;

/** A flat AC leaves its parts as empty formulas. */
const Part = v.fallback(v.number(), 0);
const ArmorClass = v.object({ value: v.number(), cover: Part, min: Part, base: Part, shield: Part, bonus: Part });

interface Attack {
  attacker: TokenDocument | undefined;
  /** The system reads its targets before its prompt opens, and never again. */
  tokens: TokenDocument[];
  /** Each AC that we raised, as it was and as we left it. */
  raised: Map<Target, { from: number; to: number }>;
  isRanged: boolean;
}

/** Only the best cover counts, so the actor's own is taken out. Nor does cover add to a minimum, such as Barkskin's. */
function bareAc(actor: Actor | null): number {
  const { value, cover, min, base, shield, bonus } = v.parse(ArmorClass, valueAt(actor, "system.attributes.ac"));
  return value === min ? base + shield + bonus : value - cover;
}

/** A figure that another module has changed since is theirs, and stays. */
function lower({ raised }: Attack, target: Target): void {
  const last = raised.get(target);
  if (last?.to === target.ac) target.ac = last.from;
  raised.delete(target);
  delete target.digInCover;
}

function raise(host: AdapterHost, { attacker, tokens, raised }: Attack, target: Target): void {
  // Tokens that share an actor have one entry, which is the last one's.
  const token = tokens.findLast(({ actor }) => actor?.uuid === target.uuid);
  const grade = gradeOf(token ? host.shelterOf(token, attacker) : null);
  if (!token || grade === "none" || target.ac === null) return;
  const ac = bareAc(token.actor) + COVER_BONUS[grade];
  if (ac <= target.ac) return;
  raised.set(target, { from: target.ac, to: ac });
  Object.assign(target, { ac, digInCover: grade });
}

/** `copies` are the objects whose `target` is the AC of an only target. */
function judge(host: AdapterHost, attack: Attack, message: unknown, copies: unknown[]): void {
  const targets = needShape(v.array(Target), valueAt(message, "data.flags.dnd5e.targets"));
  for (const target of targets) {
    const before = target.ac;
    lower(attack, target);
    if (attack.isRanged) raise(host, attack, target);
    const following = targets.length === 1 ? copies.filter((copy) => valueAt(copy, "target") === before) : [];
    for (const copy of following) Object.assign(copy as object, { target: target.ac });
  }
}

export function coverAttacks(host: AdapterHost): void {
  /** By the configuration of the roll. */
  const attacks = new WeakMap<object, Attack>();

  function takeMode(attack: Attack, config: unknown, mode: unknown): void {
    const isRanged = RANGED.includes(callMethod(valueAt(config, "subject"), "getActionType", mode));
    if (isRanged && !attack.isRanged && attack.attacker) host.attacking(attack.attacker);
    attack.isRanged = isRanged;
  }

  // It follows `preRollAttack`, in which Simple Cover 5e starts again from the actor's AC.
  onHook("dnd5e.preRollAttackV2", "attack", (config, _dialog, message) => {
    const attacker = tokenOf(valueAt(config, "subject.actor"));
    const attack: Attack = { attacker, tokens: targetedOnCanvas(), raised: new Map(), isRanged: false };
    attacks.set(config as object, attack);
    takeMode(attack, config, valueAt(config, "attackMode"));
    judge(host, attack, message, [config]);
  });

  // In the prompt a dagger may have been thrown after all, or another module may have set the AC again.
  onHook("dnd5e.postAttackRollConfiguration", "attack", (rolls, config, _dialog, message) => {
    const attack = attacks.get(config as object);
    const [roll] = v.parse(v.array(v.unknown()), rolls);
    if (!attack || !roll) return;
    takeMode(attack, config, valueAt(roll, "options.attackMode") ?? valueAt(config, "attackMode"));
    judge(host, attack, message, [config, valueAt(roll, "options"), valueAt(roll, "d20.options")]);
  });
}
