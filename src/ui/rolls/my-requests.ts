import { owns } from "../../foundry/tokens.js";
import { openRequests, type OpenRequest } from "../../state/requests.js";
import { knows } from "../../state/visibility.js";

/** With only the tokens that this user can roll for. A trap's test is the GM's secret. */
export function myRequests(scene: Scene): OpenRequest[] {
  if (game.user.isGM) return openRequests(scene);
  return openRequests(scene)
    .filter((request) => request.kind !== "trap" && (request.kind !== "call" || knows(game.user, request.work)))
    .map((request) => ({ ...request, tokens: request.tokens.filter(({ actor }) => owns(game.user, actor)) }))
    .filter(({ tokens }) => tokens.length > 0);
}
