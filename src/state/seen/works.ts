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

/** Enemy works are there for all to see, though not what they are called or made of. */
export const seesWork = (work: SeenWork, viewer = me()): boolean => viewer.isGM || !work.hidden;

export const knownWorks = (scene: Scene): SeenWork[] => worksOf(scene).filter((work) => knows(work));

export const knownWork = (scene: Scene, id: string): SeenWork | undefined =>
  [workById(scene, id)].find((work) => work && knows(work));

export const seesAnyWorks = (scene: Scene): boolean => worksOf(scene).some((work) => seesWork(work));

/** Who is shown what these tokens roll at the work. */
export const audienceAt = (work: SeenWork, tokens: TokenDocument[] = []): Audience =>
  isPublic(work) ? "everyone" : insiders(tokens);

export interface SeenOccupant {
  token: TokenDocument;
  spaces: number;
  /** Null while it has no slot. */
  cover: (Protection & { position: Position }) | null;
  tooLarge: boolean;
}

export function seenOccupants(seen: SeenWork): SeenOccupant[] {
  const work = workWithSecrets(seen);
  return occupantsOf(work).flatMap((occupant) =>
    seenTokensById(work.scene, [occupant.token]).map((token) => ({
      token,
      spaces: occupant.spaces,
      cover: coverIn(work, occupant),
      tooLarge: isTooLarge(work, occupant),
    })),
  );
}

/** Those whom the GM has called on to build, and who have yet to. */
export const calledOn = (work: SeenWork, viewer = me()): TokenDocument[] =>
  seenTokensById(
    work.scene,
    requestsOfKind(workWithSecrets(work), "call").flatMap(({ waiting }) => waiting),
    viewer,
  );

/** The ids of the works whose barricades the token can try. */
export const breachableBy = (token: TokenDocument): string[] =>
  (token.parent ? worksOf(token.parent) : []).filter((work) => seesWork(work) && barricadeAt(work, token)).map(idOf);

export const breachAudience = (scene: Scene, id: string, token: TokenDocument): Audience =>
  workById(scene, id)?.hidden ? insiders([token]) : "everyone";

/** Returns who took the latest hit that can still be undone. Only a GM is told. */
export const lastHitVictim = (work: SeenWork): Who | undefined =>
  me().isGM ? workWithSecrets(work).unrepaired.at(-1)?.who : undefined;

/** Whether this user can take back a Finish outright. */
export const canReopen = (work: SeenWork): boolean => me().isGM && !!reopenableJob(workWithSecrets(work));
