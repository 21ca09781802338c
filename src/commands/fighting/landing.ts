// These functions land a blast and take it back. Shells, grenades, traps and charges all go through them.
import { listGmsAndOwners } from "../../foundry/audience.js";
import { listGridDirections } from "../../foundry/grid.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import type { Spot } from "../../foundry/versions.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { needsSave } from "../../state/fighting/blast-damage.js";
import { type Blast, computeScatter } from "../../state/fighting/blast-reach.js";
import { findBlast, isPublicBlast, resolveBlast, resolveBlastOnWorks } from "../../state/fighting/blasts.js";
import { copyEntriesToWorks } from "../../state/fighting/copied-entries.js";
import type { Grenade } from "../../state/fighting/sumps.js";
import { getCurrentMoment } from "../../state/moments.js";
import { limitToSceneViewers } from "../../state/seen/scenes.js";
import { buildSitrepMoment } from "../../state/sitrep/in-play.js";
import type { BlastVictim } from "../../storage/scene-entries.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import { fillInDc, rollSaveSilently } from "../../systems/blast-saves.js";
import type { CommandContext } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToScene } from "../writes.js";
import { rollAmount } from "./formulas.js";
import { takeBackSource } from "./take-back.js";

/** Rolls how far and in which direction a weapon misses its aim, and returns where it lands. */
export async function rollScatter(scene: Scene, aimed: Blast): Promise<{ spot: Spot; scattered?: number }> {
  if (!aimed.weapon.scatter) return { spot: aimed.spot };
  const spaces = await rollAmount(aimed.weapon.scatter, []);
  const directions = listGridDirections(scene);
  const directionRoll = spaces > 0 ? await rollAmount(`1d${directions.length}`, []) : 1;
  return computeScatter(scene, aimed, directions[directionRoll - 1] ?? 0, spaces);
}

/** Rolls the saves of the victims whom no player owns. Players are asked for their own characters' saves. */
async function addSilentSaves(scene: Scene, victims: BlastVictim[], weapon: Weapon): Promise<BlastVictim[]> {
  const result: BlastVictim[] = [];
  for (const victim of victims) {
    const token = scene.tokens.get(victim.who.token ?? "");
    const save = token && needsSave(victim, weapon) && !isPlayerOwned(token) && weapon.save;
    result.push(save ? { ...victim, save: await rollSaveSilently(token, save, victim.shelter) } : victim);
  }
  return result;
}

type BlastCause = Pick<StoredBlast, "scattered" | "trap" | "charge"> & { grenade?: Grenade };

/** Rolls a blast's damage and saves, and records it with its wear. Nothing is written to an actor. */
export async function recordBlast(
  context: CommandContext,
  blast: Blast,
  { grenade, ...cause }: BlastCause,
): Promise<void> {
  const { scene } = context;
  const { spot } = blast;
  const weapon = { ...blast.weapon, ...(blast.weapon.save && { save: fillInDc(blast.weapon.save) }) };
  // Who may see the dice depends on who is caught, which is found before there is any damage.
  const isPublic = isPublicBlast({
    ...cause,
    caught: resolveBlast(scene, blast, 0, grenade),
    blows: resolveBlastOnWorks(scene, blast, 0),
  });
  const damage = await rollAmount(
    weapon.damage,
    limitToSceneViewers(scene, isPublic ? "everyone" : listGmsAndOwners()),
  );
  const caught = await addSilentSaves(scene, resolveBlast(scene, blast, damage, grenade), weapon);
  await commitToScene(context, {
    type: "blast",
    spot,
    weapon,
    radius: weapon.radius,
    damage,
    penetration: weapon.penetration,
    caught,
    ...(weapon.heavy && { blows: resolveBlastOnWorks(scene, blast, damage) }),
    ...cause,
    ...(grenade && { grenade: grenade.id }),
    ...buildSitrepMoment(scene),
    ...getCurrentMoment(scene),
  });
  await copyEntriesToWorks(scene);
}

export const takeBackBlast = (context: CommandContext, blast: string): Promise<void> =>
  takeBackSource(context, () => findBlast(context.scene, blast) ?? refuse("no-blast"), { type: "undo-blast", blast });
