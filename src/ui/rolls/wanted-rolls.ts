import { whyNotTestNow } from "../../commands/works/why-not-test.js";
import { ownsActor } from "../../foundry/ownership.js";
import { getTokenCharacter } from "../../state/characters/identity.js";
import { listOwnRequests, type OwnRequest } from "../../state/seen/requests.js";
import { listTrackedScenes } from "../../state/tracked-scenes.js";

/**
 * Lists the requests that this user can answer, on every tracked scene. A call for tests leaves out builders who cannot
 * test, such as when the site has lost its tools or the builder's hours are spent.
 */
export const listWantedRolls = (): OwnRequest[] =>
  listTrackedScenes()
    .flatMap(listOwnRequests)
    .map((request) =>
      request.kind === "call"
        ? {
            ...request,
            tokens: request.tokens.filter((token) => !whyNotTestNow(request.work, getTokenCharacter(token))),
          }
        : request,
    )
    .filter(({ tokens, kind }) => tokens.length > 0 || kind === "contest");

export const findConnectedPlayer = ({ actor }: TokenDocument): User | undefined =>
  game.users.find((user) => user.active && !user.isGM && ownsActor(user, actor));
