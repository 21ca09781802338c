import { type Audience, insiders } from "../../foundry/audience.js";
import { idOf } from "../../foundry/ids.js";
import type { Position, Protection } from "../../rules/works/protection.js";
import { Who } from "../../storage/requests.js";
import { reopenableJob, requestsOfKind } from "../../storage/works/record.js";
import { coverIn } from "../works/cover.js";
import { barricadeAt } from "../works/house.js";
import { isTooLarge, occupantsOf } from "../works/occupancy.js";
import type { SeenWork } from "../works/work.js";
import { workById, worksOf } from "../works/works.js";
import { seenTokensById } from "./tokens.js";
import { me } from "./viewer.js";
import { workWithSecrets } from "./with-secrets.js";

/** Players know their own side's works, unless the GM has hidden them. */
export const isPublic = (work: SeenWork): boolean => work.side === "pc" && !work.hidden;

export const knows = (work: SeenWork, viewer = me()): boolean => viewer.isGM || isPublic(work);

/** Everyone sees an enemy work that is not hidden, though players do not learn its name or what it is made of. */
export const seesWork = (work: SeenWork, viewer = me()): boolean => viewer.isGM || !work.hidden;

export const knownWorks = (scene: Scene): SeenWork[] => worksOf(scene).filter((work) => knows(work));

export const knownWork = (scene: Scene, id: string): SeenWork | undefined =>
  [workById(scene, id)].find((work) => work && knows(work));

export const seesAnyWorks = (scene: Scene): boolean => worksOf(scene).some((work) => seesWork(work));

/** Returns who is shown the rolls that these tokens make at the work. */
export const audienceAt = (work: SeenWork, tokens: TokenDocument[] = []): Audience =>
  isPublic(work) ? "everyone" : insiders(tokens);

export interface SeenOccupant {
  token: TokenDocument;
  spaces: number;
  /** The cover is null while the token has no slot. */
  cover: (Protection & { position: Position }) | null;
  tooLarge: boolean;
}

export function seenOccupants(seenWork: SeenWork): SeenOccupant[] {
  const work = workWithSecrets(seenWork);
  return occupantsOf(work).flatMap((occupant) =>
    seenTokensById(work.scene, [occupant.token]).map((token) => ({
      token,
      spaces: occupant.spaces,
      cover: coverIn(work, occupant),
      tooLarge: isTooLarge(work, occupant),
    })),
  );
}

/** Lists the tokens that the GM has called on to build and that have yet to roll. */
export const calledOn = (work: SeenWork, viewer = me()): TokenDocument[] =>
  seenTokensById(
    work.scene,
    requestsOfKind(workWithSecrets(work), "call").flatMap(({ waiting }) => waiting),
    viewer,
  );

/** Lists the ids of the works whose barricades the token can try to breach. */
export const breachableBy = (token: TokenDocument): string[] =>
  (token.parent ? worksOf(token.parent) : []).filter((work) => seesWork(work) && barricadeAt(work, token)).map(idOf);

export const breachAudience = (scene: Scene, id: string, token: TokenDocument): Audience =>
  workById(scene, id)?.hidden ? insiders([token]) : "everyone";

/** Returns who took the latest hit that can still be undone. Returns undefined unless the user is a GM. */
export const lastHitVictim = (work: SeenWork): Who | undefined =>
  me().isGM ? workWithSecrets(work).unrepaired.at(-1)?.who : undefined;

/** Returns whether this user can undo the work's "Finish outright". */
export const canReopen = (work: SeenWork): boolean => me().isGM && !!reopenableJob(workWithSecrets(work));
