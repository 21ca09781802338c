// This file puts cover into Lancer's attack prompt.
import * as v from "valibot";
import type { Point } from "../../geometry/plane.js";
import type { AdapterHost } from "../adapter.js";
import { runGuarded } from "../guard.js";
import { watchSystemHook } from "../hooking.js";
import { Integer, readPath, requireShape } from "../untyped.js";
import { findTokenOnCanvas, listTokensOnCanvas } from "../viewed-tokens.js";

const NO_COVER = 0;
const SOFT_COVER = 1;
export const HARD_COVER = 2;

const Target = v.object({ targetUuid: v.string(), cover: Integer });
const AttackPrompt = v.object({
  targets: v.array(Target),
  weapon: v.object({ melee: v.boolean(), thrown: v.optional(v.boolean()) }),
  replaceTargets: v.function(),
});

/**
 * Returns the better of the cover from the target's statuses and the cover from its works. Ruling: cover from works is
 * hard cover, and concealment alone is soft cover.
 */
function getTargetCover(host: AdapterHost, uuid: string, origin: TokenDocument | Point | undefined): number {
  const target = listTokensOnCanvas().find((token) => token.uuid === uuid);
  if (!target) return NO_COVER;
  const shelter = host.shelterOf(target, origin);
  if (shelter?.cover || target.hasStatusEffect("cover_hard")) return HARD_COVER;
  return shelter?.concealment || target.hasStatusEffect("cover_soft") ? SOFT_COVER : NO_COVER;
}

const LancerTemplate = v.object({
  x: v.number(),
  y: v.number(),
  flags: v.object({ lancer: v.object({ range: v.object({ type: v.string() }) }) }),
});

/**
 * This is the centre of the Blast or Burst template that this user has placed from the open prompt. The system then
 * targets the tokens under that template.
 */
let blastCentre: Point | undefined;

export function watchBlastTemplates(): void {
  watchSystemHook("createMeasuredTemplate", "attack", (template, _options, userId) => {
    if (userId !== game.user.id || !v.is(LancerTemplate, template)) return;
    const isRound = ["Blast", "Burst"].includes(template.flags.lancer.range.type);
    blastCentre = isRound ? { x: template.x, y: template.y } : undefined;
  });
}

/** This function presets the cover of the latest attack again. The system shows one attack prompt at a time. */
let updateOpenPrompt: (() => void) | undefined;

/** The system tells its prompt of tokens and effects, but not of works that are moved, worn or demolished. */
export function keepOpenPromptCurrent(host: AdapterHost): void {
  host.onCoverChanged(() => {
    runGuarded("attack", () => updateOpenPrompt?.());
  });
}

export function presetCover(host: AdapterHost, state: unknown): void {
  blastCentre = undefined;
  updateOpenPrompt = undefined;
  const prompt = requireShape(AttackPrompt, readPath(state, "data.acc_diff"));
  const attacker = findTokenOnCanvas(readPath(state, "actor"));
  const { melee, thrown } = prompt.weapon;
  // Both the prompt and the flow are consulted, because each mistakes some melee attacks for ranged ones. The prompt
  // does so for a Basic Attack and a pilot's knife, and the flow for an NPC's melee weapon.
  const isShot = thrown === true || !(melee || readPath(state, "data.attack_type") === "Melee");
  // An attack that the prompt knows to be melee still gets its cover preset, because the system itself ignores that
  // cover until Thrown is ticked.
  if (!isShot && !melee) return;
  /** This map holds the cover that each target came with, and the cover that Dig In preset for it. */
  const coverByTarget = new Map<object, { own: number; preset: number }>();
  const changedByPlayer = new Set<object>();
  const presetTargets = (): void => {
    for (const target of prompt.targets.filter((entry) => !changedByPlayer.has(entry))) {
      const own = coverByTarget.get(target)?.own ?? target.cover;
      target.cover = Math.max(own, getTargetCover(host, target.targetUuid, blastCentre ?? attacker));
      coverByTarget.set(target, { own, preset: target.cover });
    }
  };
  const noteChangesByPlayer = (): void => {
    for (const [target, last] of coverByTarget)
      if (readPath(target, "cover") !== last.preset) changedByPlayer.add(target);
  };
  presetTargets();
  updateOpenPrompt = () => {
    // Once the attack has been rolled, its card keeps the cover that it was rolled against.
    if (readPath(state, "data.attack_rolls.roll")) return;
    noteChangesByPlayer();
    presetTargets();
  };
  // The open prompt calls `replaceTargets` after retargeting, movement and effects, and fires no hook. The method is
  // therefore wrapped, on this prompt only.
  const replaceTargets = prompt.replaceTargets.bind(prompt);
  prompt.replaceTargets = (...args) => {
    noteChangesByPlayer();
    const result = replaceTargets(...args);
    runGuarded("attack", presetTargets);
    return result;
  };
  if (attacker && isShot) host.attacking(attacker);
}
