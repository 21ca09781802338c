// Steps and readings that the tests of waves and volleys share.
import { idFor } from "../table/store/seed.js";
import { openBareTable } from "./bare.js";
import { registerHealthAdapter } from "./blasts.js";
import { cardsOf, textOf } from "./interface.js";
import { entriesOf, flagsOf } from "./stored-world.js";

export const RAIDERS = [1, 2, 3, 4].map((number) => idFor(`Raider ${number}`));
export const [ENEMY, ALLY] = ["enemy", "ally"].map(idFor);

/** This weapon does fixed damage, so that a test queues one die for each attack. */
export const RIFLE = { name: "Rifle", toHit: 50, damage: "10" };

export const OGRE = `Compendium.world.monsters.Actor.${idFor("ogre")}`;

/** For `edit`: a compendium has an ogre, whose token is two spaces wide, and is linked and numbered by Foundry. */
export function addCompendium(world) {
  const enemy = world.actors.find(({ _id }) => _id === ENEMY);
  const prototypeToken = { width: 2, height: 2, actorLink: true, appendNumber: true };
  world.packs = [{ id: "world.monsters", actors: [{ ...enemy, _id: idFor("ogre"), name: "Ogre", prototypeToken }] }];
}

/** Opens a table without its shell, whose sheets take damage. */
export async function openCrowdTable(options) {
  const steps = await openBareTable({ tableOptions: { onReady: registerHealthAdapter }, ...options });
  const { gm, world, order, token } = steps;
  const seeded = new Set(gm.scene.tokens.map(({ id }) => id));
  const listVolleys = () => entriesOf(flagsOf(world.scenes[0]).journal).filter(({ type }) => type === "volley");
  return {
    ...steps,
    healthOf: (name) => token(name).actor.system.health,
    /** Has one raider attack for each die, and returns the stored volley. */
    async fire(dice, args) {
      gm.env.dice.push(...dice);
      await order("volley", { attackers: RAIDERS.slice(0, dice.length), weapon: RIFLE, ...args });
      return listVolleys().at(-1);
    },
    /** Lists the tokens that the seeded world did not have. */
    listMade: () => gm.scene.tokens.filter(({ id }) => !seeded.has(id)),
  };
}

/** Lists a stored volley's attacks as "attacker > target". */
export const pairsOf = ({ targets }) =>
  targets.flatMap(({ who, shots }) => shots.map((shot) => `${shot.who.name} > ${who.name}`)).sort();

export const lastVolleyCard = (client) => cardsOf(client, "blast").filter({ hasText: "Volley" }).last();

export async function readVolleyCard(client) {
  await client.table.settle();
  return textOf(lastVolleyCard(client));
}
