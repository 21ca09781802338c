import { type Audience, insiders } from "../../foundry/audience.js";
import type { Contest } from "../../storage/sitrep/record.js";
import { type OpenRequest, openRequests } from "../requests.js";
import type { SeenInPlay } from "../sitrep/sitrep.js";
import type { SeenWork } from "../works/work.js";
import { audienceOf } from "./sitrep.js";
import { me } from "./viewer.js";
import { audienceAt, knows } from "./works.js";

/** This is an open request with only the tokens that the user rolls for. `audience` is who may see those rolls. */
export type MyRequest = { id: string; scene: Scene; tokens: TokenDocument[]; audience: Audience } & (
  | { kind: "call"; work: SeenWork }
  // `work` is null if the user does not know it.
  | { kind: "grenade" | "trap"; work: SeenWork | null }
  | { kind: "contest"; inPlay: SeenInPlay; contest: Contest }
);

function asMine(open: OpenRequest): MyRequest[] {
  const { isGM } = game.user;
  const request = { ...open, tokens: open.tokens.filter((token) => me().owns(token)) };
  if (!isGM && request.tokens.length === 0) return [];
  if (request.kind === "contest") return [{ ...request, audience: audienceOf(request.inPlay, request.contest) }];
  const { kind, work, tokens } = request;
  // A trap's test is the GM's secret.
  if (kind === "trap") return isGM ? [{ ...request, kind, audience: insiders() }] : [];
  const audience = audienceAt(work, tokens);
  if (kind === "call") return knows(work) ? [{ ...request, kind, audience }] : [];
  return [{ ...request, kind, audience, work: knows(work) ? work : null }];
}

export const myRequests = (scene: Scene): MyRequest[] => openRequests(scene).flatMap(asMine);
