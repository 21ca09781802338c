// These commands roll a volley, let a target dodge, and take the volley back.
import * as v from "valibot";
import { findPlayersAllowedByRollMode } from "../../foundry/audience.js";
import { t } from "../../foundry/i18n.js";
import { listTokensById } from "../../foundry/tokens.js";
import { MODIFIER_LIMIT } from "../../rules/dice/modifiers.js";
import { DODGE_SKILLS, type TypedAttack } from "../../rules/fighting/attack.js";
import { requireFormula } from "../../rules/fighting/formula.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { toWho } from "../../state/characters/identity.js";
import { copyEntriesToWorks } from "../../state/fighting/copied-entries.js";
import { type Aim, aimVolley, aimVolleyAtSection, type VolleyOrder } from "../../state/fighting/volley-aim.js";
import { findVolley } from "../../state/fighting/volleys.js";
import { getCurrentMoment } from "../../state/moments.js";
import type { Breakable } from "../../state/siege/breakables.js";
import { buildSitrepMoment } from "../../state/sitrep/in-play.js";
import type { StoredVolley } from "../../storage/scene-record.js";
import { Id, integerSchema } from "../../storage/values.js";
import { Amount, CheckArgument, DamageArgument, Figure, Ids, Name } from "../arguments.js";
import { command } from "../command.js";
import { requireOwnToken, requireWork } from "../lookups.js";
import { refuse } from "../refusal.js";
import { requireTarget, TARGET_ARGS } from "../siege/shared.js";
import { commitToScene } from "../writes.js";
import { recordDodge } from "./dodges.js";
import { takeBackSource } from "./take-back.js";
import { rollBlows, rollShots } from "./volley-rolls.js";

const TypedAttackArgument = v.pipe(
  v.object({
    name: v.optional(Name, () => t("Volley.unnamed")),
    toHit: Figure,
    damage: DamageArgument,
    type: v.optional(Name),
    penetration: v.optional(Amount, 0),
    range: v.optional(integerSchema(1, MAX_FIGURE)),
    melee: v.optional(v.boolean()),
  }),
  v.transform((weapon): TypedAttack => ({ ...weapon, damage: requireFormula(String(weapon.damage)) })),
);

/** Refuses a volley in which nobody attacks, with the reason of its first attacker. */
function checkSomeoneAttacks({ aimed, idle: [reason] }: Aim<unknown>): void {
  if (aimed.length === 0) refuse(reason && reason !== "fallen" ? `no-attacker.${reason}` : "none-selected");
}

type RolledVolley = Pick<StoredVolley, "targets" | "section" | "idle">;

async function rollAtTokens(scene: Scene, order: VolleyOrder, modifier: number): Promise<RolledVolley> {
  const aim = aimVolley(scene, order);
  checkSomeoneAttacks(aim);
  return { targets: await rollShots(scene, aim.aimed, modifier), idle: aim.idle };
}

async function rollAtSection(scene: Scene, order: VolleyOrder, target: Breakable): Promise<RolledVolley> {
  const aim = aimVolleyAtSection(scene, order, target);
  checkSomeoneAttacks(aim);
  const section = await rollBlows(target, aim.aimed);
  const spared = aim.aimed.slice(section.blows.length).map(() => "fallen" as const);
  return { targets: [], section, idle: [...aim.idle, ...spared] };
}

/**
 * Rolls one standard attack for each attacker, and records the result with its wear. Nothing is written to an actor.
 * With `at`, the target is that section of the work, and not its occupants.
 */
export const volley = command({
  sender: "gm",
  args: {
    attackers: v.array(Id),
    targets: v.optional(Ids),
    ...v.partial(v.object(TARGET_ARGS)).entries,
    weapon: v.optional(TypedAttackArgument),
    modifier: v.optional(integerSchema(-MODIFIER_LIMIT, MODIFIER_LIMIT), 0),
    defence: v.optional(Amount),
  },
  async run(context, { work, at, spool, weapon, modifier, defence, ...ids }) {
    const { scene } = context;
    const attackerIds = new Set(ids.attackers);
    if (attackerIds.size > LIMITS.crowd) refuse("volley-too-large", { count: attackerIds.size, limit: LIMITS.crowd });
    if (work && ids.targets) refuse("bad-argument", { field: "targets" });
    if (at && !work) refuse("bad-argument", { field: "work" });
    // If this command lost a race and is being run again, the works must not still have the first run's wear.
    await copyEntriesToWorks(scene);

    const order: VolleyOrder = {
      attackers: listTokensById(scene, attackerIds),
      targets: ids.targets && listTokensById(scene, new Set(ids.targets)),
      work: work ? requireWork(context, work) : undefined,
      weapon,
      defence,
    };
    const rolled =
      work && at
        ? await rollAtSection(scene, order, requireTarget(context, { work, at, spool }, "attack"))
        : await rollAtTokens(scene, order, modifier);
    await commitToScene(context, {
      type: "volley",
      ...rolled,
      ...(findPlayersAllowedByRollMode() && { hidesDice: true }),
      ...buildSitrepMoment(scene),
      ...getCurrentMoment(scene),
    });
    await copyEntriesToWorks(scene);
  },
});

/** Records a token's reaction to a volley. A success avoids the worst hit on it. */
export const dodgeVolley = command({
  sender: "anyone",
  args: { volley: Id, token: Id, skill: v.optional(v.picklist(DODGE_SKILLS), DODGE_SKILLS[0]), check: CheckArgument },
  run: (context, { token, ...dodge }) =>
    recordDodge(context, { ...dodge, who: toWho(requireOwnToken(context, token)) }),
});

export const undoVolley = command({
  sender: "gm",
  args: { volley: Id },
  run: (context, args) =>
    takeBackSource(context, () => findVolley(context.scene, args.volley) ?? refuse("no-volley"), {
      type: "undo-volley",
      ...args,
    }),
});
