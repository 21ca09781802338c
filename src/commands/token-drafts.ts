// These functions draft the tokens that Dig In makes: those of an actor, and blank ones that have no sheet.
import { buildFlagData } from "../foundry/flags.js";
import { asset } from "../foundry/module.js";
import { findLevelBottom, findTokenLevel, type Spot } from "../foundry/versions.js";
import { getDiceModel } from "../rules/dice/models.js";
import { SKILLS } from "../rules/dice/skills.js";
import type { Side } from "../rules/sitrep/sides.js";
import { listPcs } from "../state/characters/identity.js";
import { system } from "../systems/system.js";
import { getTotalsFlagName } from "../systems/typed-totals.js";
import { ensureStandInData } from "./stand-in.js";

export interface DraftToken {
  /** This token is not stored. It says what room the real one needs. */
  draft: TokenDocument;
  data: { _id: string };
}

/** A floor is the height and the level that things are put on. */
export type Floor = Pick<Spot, "elevation" | "level">;

/** Ruling: unless the GM says otherwise, things go on the ground of the level that the PCs are on. */
export function findGroundFloor(scene: Scene): Floor {
  const token = listPcs(scene)[0]?.token ?? scene.tokens.contents[0];
  const level = token && findTokenLevel(token);
  return { elevation: findLevelBottom(scene, level) ?? 0, ...(level && { level }) };
}

interface BlankToken {
  id: string;
  name: string;
  side: Side;
  /** A blank token on the PCs' side is an ally unless this is true. */
  isPc?: boolean;
}

/** A blank token has an ordinary soldier's total in every skill, so that nobody is asked to type one. */
async function draftBlankToken(
  scene: Scene,
  { id, name, side, isPc = false }: BlankToken,
  floor: Floor,
): Promise<DraftToken> {
  const total = getDiceModel(system.dice()).usualTotal;
  const data = {
    _id: id,
    name,
    ...floor,
    ...(await ensureStandInData()),
    texture: { src: asset(`soldier-${side}`) },
    disposition: CONST.TOKEN_DISPOSITIONS[side === "pc" ? "FRIENDLY" : "HOSTILE"],
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
    ...buildFlagData({
      [getTotalsFlagName()]: Object.fromEntries(SKILLS.map((skill) => [skill, total])),
      pc: isPc,
    }),
  };
  return { draft: new CONFIG.Token.documentClass({ name, ...floor, x: 0, y: 0 }, { parent: scene }), data };
}

/** Drafts a token from an actor's prototype. Only a player's character gets a linked token. */
export async function draftActorToken(scene: Scene, id: string, actor: Actor, floor: Floor): Promise<DraftToken> {
  const draft = await actor.getTokenDocument(
    { ...floor, actorLink: actor.hasPlayerOwner, hidden: false },
    { parent: scene },
  );
  return { draft, data: { ...draft.toObject(), _id: id } };
}

/** Drafts a token of the actor or, if there is no actor, the blank token. Either has the id of `blank`. */
export const draftToken = (
  scene: Scene,
  actor: Actor | undefined,
  blank: BlankToken,
  floor: Floor,
): Promise<DraftToken> =>
  actor ? draftActorToken(scene, blank.id, actor, floor) : draftBlankToken(scene, blank, floor);
