// Steps and readings that the tests of a preparation share.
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
