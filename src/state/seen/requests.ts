import { type Audience, listGmsAndOwners } from "../../foundry/audience.js";
import type { Contest } from "../../storage/sitrep/record.js";
import { listOpenRequests, type OpenRequest } from "../requests.js";
import type { SeenInPlay } from "../sitrep/sitrep.js";
import type { SeenWork } from "../works/work.js";
import { getEventAudience } from "./sitrep.js";
import { getCurrentViewer } from "./viewer.js";
import { getWorkAudience, knowsWork } from "./works.js";

/** This is an open request with only the tokens that the user rolls for. `audience` is who may see those rolls. */
export type OwnRequest = { id: string; scene: Scene; tokens: TokenDocument[]; audience: Audience } & (
  | { kind: "call"; work: SeenWork }
  // `work` is null if the user does not know it.
  | { kind: "grenade" | "trap"; work: SeenWork | null }
  | { kind: "contest"; inPlay: SeenInPlay; contest: Contest }
);

function toOwnRequests(open: OpenRequest): OwnRequest[] {
  const { isGM } = game.user;
  const request = { ...open, tokens: open.tokens.filter((token) => getCurrentViewer().owns(token)) };
  if (!isGM && request.tokens.length === 0) return [];
  if (request.kind === "contest") return [{ ...request, audience: getEventAudience(request.inPlay, request.contest) }];
  const { kind, work, tokens } = request;
  // A trap's test is the GM's secret.
  if (kind === "trap") return isGM ? [{ ...request, kind, audience: listGmsAndOwners() }] : [];
  const audience = getWorkAudience(work, tokens);
  if (kind === "call") return knowsWork(work) ? [{ ...request, kind, audience }] : [];
  return [{ ...request, kind, audience, work: knowsWork(work) ? work : null }];
}

export const listOwnRequests = (scene: Scene): OwnRequest[] => listOpenRequests(scene).flatMap(toOwnRequests);
