// Steps and readings that the tests of a preparation share.
import { idFor } from "../table/store/seed.js";
import { read } from "./api.js";
import { goTo, openTool, press, textOf, windowOf } from "./interface.js";

export const planningOf = (client) => windowOf(client, "board");

/** Opens the planning board from the scene controls. */
export async function openPlanning(client) {
  await openTool(client, "works");
  await goTo(client, "Plan");
  await planningOf(client).waitFor();
  return planningOf(client);
}

export const rowOf = (client, name) => planningOf(client).locator("[data-site]", { hasText: name });

export const chanceOn = (client, name) => textOf(rowOf(client, name).locator(".dig-in-chance"));

/** Presses a button of the board, and waits until a second press would not be part of a double click. */
export async function onBoard(client, name) {
  await press(planningOf(client), name);
  await client.table.settle();
}

export const builderOf = async (client, name) =>
  (await read(client, "preparationOf")).builders.find((builder) => builder.name === name);

export const hoursSpentBy = async (client, name) => (await builderOf(client, name)).spent;

/** As "Sergeant Trench 1", in order. */
export async function assignmentsOn(client) {
  const [{ builders, assignments }, works] = [await read(client, "preparationOf"), await read(client, "worksOf")];
  return assignments
    .map(({ work, builder, shifts }) => {
      return [builders.find(({ key }) => key === builder).name, works.find(({ id }) => id === work).name, shifts].join(
        " ",
      );
    })
    .sort();
}

/** The sentence that a command is refused with, or null. */
export async function refusalTextOf(client, name, args) {
  const text = await client.evaluate(
    (order) =>
      game.modules
        .get("dig-in")
        .api.send(canvas.scene, ...order)
        .then(
          () => null,
          ({ message }) => message,
        ),
    [name, args],
  );
  await client.table.settle();
  return text;
}

/** Unfolds the stores of the materials that no work is made of yet. */
export const showOtherStores = (board) => board.locator("summary", { hasText: "Other materials" }).click();

/** Returns the check of a test that gives this many DoS, up to 10. */
export const checkOf = (dos) => ({ dice: "d100", roll: dos > 0 ? 100 - 10 * dos + 9 : 100, target: 99, bonus: 0 });

export const VILLAGERS = Array.from({ length: 30 }, (_, index) => idFor(`Villager ${index + 1}`));

/** For `edit`: thirty villagers share the ally's actor, in place of the five allies. */
export function addVillagers(world) {
  const [scene] = world.scenes;
  const isAlly = ({ actorId }) => actorId === idFor("ally");
  const ally = scene.tokens.find(isAlly);
  const villagers = VILLAGERS.map((_id, index) => ({
    ...structuredClone(ally),
    ...{ _id, name: `Villager ${index + 1}`, x: 100 * (index % 15), y: 1000 + 100 * Math.floor(index / 15) },
  }));
  scene.tokens = [...scene.tokens.filter((token) => !isAlly(token)), ...villagers];
}
