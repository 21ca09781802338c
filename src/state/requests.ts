import type { Contest } from "../storage/sitrep/fold.js";
import type { WorkRequest } from "../storage/works/fold.js";
import { openContests, standingOn, type Standing } from "./sitrep/sitreps.js";
import { tokensById } from "../foundry/tokens.js";
import { worksOf, type Work } from "./works/works.js";

/** A request for rolls that someone on the scene has still to answer. */
export type OpenRequest = { id: string; scene: Scene; tokens: TokenDocument[] } & (
  { kind: WorkRequest["kind"]; work: Work } | { kind: "contest"; standing: Standing; contest: Contest }
);

export function openRequests(scene: Scene): OpenRequest[] {
  const standing = standingOn(scene);
  const requests: OpenRequest[] = worksOf(scene).flatMap((work) =>
    [...work.requests.values()].map(({ id, kind, waiting }) => ({
      id,
      scene,
      kind,
      work,
      tokens: tokensById(scene, waiting),
    })),
  );
  for (const contest of standing ? openContests(standing) : []) {
    const tokens = tokensById(scene, contest.waiting);
    if (standing) requests.push({ id: contest.id, scene, kind: "contest", standing, contest, tokens });
  }
  // The GM can still settle or cancel a contest whose opponents have been deleted.
  return requests.filter(({ tokens, kind }) => tokens.length > 0 || kind === "contest");
}
