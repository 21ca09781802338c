// Cover in Lancer's attack prompt.
import * as v from "valibot";
import type { Point } from "../../geometry/plane.js";
import type { AdapterHost } from "../adapter.js";
import { guarded } from "../guard.js";
import { needShape, onHook, valueAt, Whole } from "../untyped.js";
import { tokenOf, viewedTokens } from "../viewed-tokens.js";

const NO_COVER = 0;
const SOFT_COVER = 1;
export const HARD_COVER = 2;

const Target = v.object({ targetUuid: v.string(), cover: Whole });
const AttackPrompt = v.object({
  targets: v.array(Target),
  weapon: v.object({ melee: v.boolean(), thrown: v.optional(v.boolean()) }),
  replaceTargets: v.function(),
});

/** The better of what the target's statuses and its works give. Ruling: cover is hard, and concealment alone is soft. */
function coverOf(host: AdapterHost, uuid: string, origin: TokenDocument | Point | undefined): number {
  const target = viewedTokens().find((token) => token.uuid === uuid);
  if (!target) return NO_COVER;
  const shelter = host.shelterOf(target, origin);
  if (shelter?.cover || target.hasStatusEffect("cover_hard")) return HARD_COVER;
  return shelter?.concealment || target.hasStatusEffect("cover_soft") ? SOFT_COVER : NO_COVER;
}

const Template = v.object({
  x: v.number(),
  y: v.number(),
  flags: v.object({ lancer: v.object({ range: v.object({ type: v.string() }) }) }),
});

/** Of the Blast or Burst that this user has laid from the open prompt. The system then targets those under it. */
let blastCentre: Point | undefined;

export function followTemplates(): void {
  onHook("createMeasuredTemplate", "attack", (template, _options, userId) => {
    if (userId !== game.user.id || !v.is(Template, template)) return;
    const isRound = ["Blast", "Burst"].includes(template.flags.lancer.range.type);
    blastCentre = isRound ? { x: template.x, y: template.y } : undefined;
  });
}

export function presetCover(host: AdapterHost, state: unknown): void {
  blastCentre = undefined;
  const prompt = needShape(AttackPrompt, valueAt(state, "data.acc_diff"));
  const attacker = tokenOf(valueAt(state, "actor"));
  const { melee, thrown } = prompt.weapon;
  // The prompt takes a Basic Attack and a pilot's knife for ranged, and the flow an NPC's melee weapon.
  const isShot = thrown === true || !(melee || valueAt(state, "data.attack_type") === "Melee");
  // The system itself leaves cover out of what it knows for melee, until Thrown is ticked.
  if (!isShot && !melee) return;
  /** The cover that each target came with, and what we made of it. */
  const seen = new Map<object, { own: number; preset: number }>();
  const chosen = new Set<object>();
  const preset = (): void => {
    for (const target of prompt.targets.filter((entry) => !chosen.has(entry))) {
      const own = seen.get(target)?.own ?? target.cover;
      target.cover = Math.max(own, coverOf(host, target.targetUuid, blastCentre ?? attacker));
      seen.set(target, { own, preset: target.cover });
    }
  };
  preset();
  // The open prompt calls this after retargeting, movement and effects, with no hook. Only this prompt's is wrapped.
  const replaceTargets = prompt.replaceTargets.bind(prompt);
  prompt.replaceTargets = (...args) => {
    for (const [target, last] of seen) if (valueAt(target, "cover") !== last.preset) chosen.add(target);
    const result = replaceTargets(...args);
    guarded("attack", preset);
    return result;
  };
  if (attacker && isShot) host.attacking(attacker);
}
