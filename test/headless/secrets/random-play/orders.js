// Sends the commands of random play, so that no refusal goes unnoticed.
import { expect } from "vitest";
import { expectNoSecretName } from "./shown.js";

/** The rules refused a move for a reason that the move allows for, so the move is tried again later. */
export class AllowedRefusal extends Error {}

/** Returns `{ id }`, or the refusal's `{ code, message }`. A refusal that a player receives must name no secret. */
async function trySending(client, name, args) {
  const { isGM, ...outcome } = await client.evaluate(
    (order) =>
      game.modules
        .get("dig-in")
        .api.send(canvas.scene, ...order)
        .then(
          (id) => ({ id }),
          ({ code, message }) => ({ code, message, isGM: game.user.isGM }),
        ),
    [name, args],
  );
  await client.table.settle();
  if (outcome.message && !isGM) expectNoSecretName(outcome.message, `the refusal of ${name}`);
  return outcome;
}

/** Sends a command, and returns the id of what it made. A refusal fails the test unless its code is in `allowedCodes`. */
export async function order(client, name, args, allowedCodes = []) {
  const { id, code, message } = await trySending(client, name, args);
  if (message === undefined) return id;
  const Failure = allowedCodes.includes(code) ? AllowedRefusal : Error;
  throw new Failure(`${name} was refused with "${code}": ${message}`);
}

/** Sends a command that must be refused. The code is checked too, as another code could show that a secret exists. */
export async function expectRefusal(client, name, args, code) {
  expect(await trySending(client, name, args), name).toMatchObject({ code });
}
