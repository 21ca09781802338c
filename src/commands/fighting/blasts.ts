import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { computeStableId } from "../../foundry/ids.js";
import { toSpotOnFloor } from "../../foundry/regions.js";
import { Spot } from "../../foundry/versions.js";
import { requireWeapon } from "../../rules/checked/weapon.js";
import { LIMITS } from "../../rules/limits.js";
import { listCaughtTokens } from "../../state/fighting/blast-reach.js";
import { findBlast, findGrenadeToSetOff, findTrapWork, findUnexplodedGrenade } from "../../state/fighting/blasts.js";
import { copyEntriesToWorks } from "../../state/fighting/copied-entries.js";
import { getDefaultWeapon } from "../../state/library/weapons.js";
import { listBreakablesInBlast } from "../../state/siege/breakables.js";
import { Count, Id, integerSchema } from "../../storage/values.js";
import { Amount, DamageArgument, Ids, WeaponArgument } from "../arguments.js";
import { command } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToScene, commitToWork } from "../writes.js";
import { recordBlast, rollScatter, takeBackBlast } from "./landing.js";
/**
 * Records a blast, which wears down cover, and reports the damage that gets through. Figures that are given beside a
 * weapon replace its own. Nothing is written to an actor.
 */
export const landBlast = command({
  sender: "gm",
  args: {
    spot: Spot,
    weapon: v.optional(WeaponArgument),
    radius: v.optional(integerSchema(0, LIMITS.radius)),
    damage: v.optional(DamageArgument),
    penetration: v.optional(Amount),
    heavy: v.optional(v.boolean()),
    except: v.optional(Ids),
    /** If this is given, the weapon has scattered by so many spaces already, and `spot` is where it landed. */
    scattered: v.optional(Count),
    grenade: v.optional(Id),
  },
  async run(
    context,
    { spot, weapon: given, radius, damage, penetration, heavy, except, scattered, grenade: grenadeId },
  ) {
    const { scene } = context;
    // If this command lost a race and is being run again, the sections must not still have the first run's damage.
    await copyEntriesToWorks(scene);
    const weapon = requireWeapon({
      ...given,
      name: given?.name ?? t("Weapon.unnamed"),
      radius: radius ?? given?.radius ?? refuse("bad-argument", { field: "radius" }),
      damage: String(damage ?? given?.damage ?? refuse("bad-argument", { field: "damage" })),
      penetration: penetration ?? given?.penetration ?? 0,
      ...(heavy !== undefined && { heavy }),
    });
    const landing = scattered === undefined ? await rollScatter(scene, { spot, weapon }) : { spot, scattered };
    const blast = { spot: landing.spot, weapon, except, grenade: grenadeId };
    const grenade = findUnexplodedGrenade(scene, blast);
    if (grenadeId && !grenade) refuse("no-grenade");
    // A weapon may miss everything, but bare figures that hit nothing are probably a macro's mistake.
    if (!given && listCaughtTokens(scene, blast).length + listBreakablesInBlast(scene, blast).length === 0)
      refuse("nobody-caught");
    await recordBlast(context, blast, {
      grenade,
      ...(landing.scattered !== undefined && { scattered: landing.scattered }),
    });
  },
});

/** Sets off a grenade that has landed, whether or not it was knocked into a sump. */
export const setOffGrenade = command({
  sender: "gm",
  args: { grenade: Id },
  run(context, args) {
    const grenade = findGrenadeToSetOff(context.scene, args.grenade);
    const { work, request } = grenade?.parts[0] ?? refuse("no-grenade");
    const { at = refuse("no-grenade"), floor, weapon = getDefaultWeapon() } = request;
    const storey = work.regions.find(({ id }) => id === floor?.storey) ?? work.region;
    return recordBlast(context, { spot: toSpotOnFloor(storey, at, floor?.elevation), weapon }, { grenade });
  },
});

/** Takes back a blast. If a trap caused it, the trap's test is undone too, which arms the trap again. */
export const undoBlast = command({
  sender: "gm",
  args: { blast: Id },
  async run(context, { blast }) {
    const { trap } = findBlast(context.scene, blast) ?? refuse("no-blast");
    const work = trap && findTrapWork(context.scene, trap);
    if (trap && work?.requests.has(trap.request)) {
      const id = computeStableId("rearm", blast);
      await commitToWork({ ...context, id }, work, { type: "strike", request: trap.request });
    }
    await takeBackBlast(context, blast);
  },
});

/** Makes the scoreboard remind the GM of a weapon every round or, if `on` is false, stops that. */
export const setBlastReminder = command({
  sender: "gm",
  args: { weapon: WeaponArgument, on: v.optional(v.boolean(), true) },
  run: (context, reminder) => commitToScene(context, { type: "reminder", ...reminder }),
});
