// Sets a scene and reads it through the API, without the interface.
import { idFor } from "../table/store/seed.js";

/** Runs `action(scene, argument)` in a client on the scene in view, and waits for what follows from it. */
export async function onScene(client, action, argument) {
  const result = await client.evaluate(`(${action})(canvas.scene ?? game.scenes.active, ${JSON.stringify(argument)})`);
  await client.table.settle();
  return result;
}

/** Sends a command through the API, to set a scene. Gives the id of what it made. */
export async function send(client, name, args) {
  const id = await client.evaluate(
    ([command, given]) => game.modules.get("dig-in").api.send(canvas.scene ?? game.scenes.active, command, given),
    [name, args],
  );
  await client.table.settle();
  return id;
}

/** The code that a command is refused with, or null. */
export async function refusalOf(client, name, args) {
  const { code = null } = await outcomeOf(client, name, args);
  await client.table.settle();
  return code;
}

/** Reads "worksOf", "sitrepOf" or "requestsOf" from the API. */
export const read = (client, what) =>
  client.evaluate((name) => game.modules.get("dig-in").api[name](canvas.scene ?? game.scenes.active), what);

export const spotAt = async (client, place) => ({ ...(await client.centre(place)), elevation: 0 });

export const d100 = (roll, target = 40) => ({ dice: "d100", roll, target, bonus: 0 });

/** Gives `{ id }`, or the refusal's `{ code }`. */
export const outcomeOf = (client, ...order) =>
  client.evaluate(
    (given) =>
      game.modules
        .get("dig-in")
        .api.send(canvas.scene ?? game.scenes.active, ...given)
        .then(
          (id) => ({ id }),
          ({ code }) => ({ code }),
        ),
    order,
  );

/** From now on, all that a client writes or emits leaves it so much later. */
export const slowDown = (client, ms) =>
  client.evaluate((lag) => {
    const { env } = globalThis.practiceTable;
    const [{ write }, { emit }] = [env, game.socket];
    env.write = (data) => new Promise((resolve) => setTimeout(resolve, lag)).then(() => write(data));
    game.socket.emit = (...message) => void setTimeout(emit, lag, ...message);
  }, ms);

export const shot = (damage, location = "body") => ({ kind: "ranged", damage, penetration: 0, location });

/** Adds a test of Athletics by a seeded token, and gives its id. */
export const contribute = (client, work, name, check, more) =>
  send(client, "contribute", { work, token: idFor(name), skill: "athletics", check, ...more });

export const protectionOf = (client, name) =>
  client.evaluate((id) => game.modules.get("dig-in").api.protectionOf(game.scenes.active.tokens.get(id)), idFor(name));

/** Against a seeded token, or a blast in the space `{ i, j }`. As "cover/concealment", or "none". */
export async function coverAgainst(client, name, origin) {
  const from = typeof origin === "string" ? idFor(origin) : await client.centre(origin);
  const found = await client.evaluate(
    ([id, by]) => {
      const { tokens } = game.scenes.active;
      return game.modules.get("dig-in").api.protectionOf(tokens.get(id), by.x ? by : tokens.get(by));
    },
    [idFor(name), from],
  );
  return found ? `${found.cover}/${found.concealment}` : "none";
}
