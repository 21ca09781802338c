// These functions make the tokens of a wave's actors.
import { findOrImportActor } from "../../foundry/actors.js";
import { formatList, t } from "../../foundry/i18n.js";
import { computeStableId } from "../../foundry/ids.js";
import { stripNumber } from "../../foundry/interface/numbering.js";
import { listTokensById } from "../../foundry/tokens.js";
import { findLevelBottom, findTokenLevel } from "../../foundry/versions.js";
import { listOneTo, sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { findFixedCount } from "../../rules/sitrep/wave-size.js";
import { listPcs } from "../../state/characters/identity.js";
import { countPcsForWaves, listMissingActors } from "../../state/sitrep/waves.js";
import type { Wave } from "../../storage/sitrep/record.js";
import type { CommandContext } from "../command.js";
import { rollAmount } from "../fighting/formulas.js";
import { refuse } from "../refusal.js";

/** Refuses if the wave names an actor that is gone. */
export function checkActorsAreAvailable(wave: Wave): void {
  const names = listMissingActors(wave).map(({ name }) => name);
  if (names.length > 0) refuse("actors-missing", { names: formatList(names) });
}

export function checkWaveSize(count: number): void {
  if (count > LIMITS.crowd) refuse("rules.wave-too-large", { count, limit: LIMITS.crowd });
}

/** Rolls how many tokens of each actor come, and gives each an id. Dice for each PC are rolled once for each. */
export async function rollTokensToMake({ id, scene }: CommandContext, wave: Wave): Promise<Wave["made"]> {
  const counts: { actor: string; total: number }[] = [];
  for (const { actor, count, perPc } of wave.actors) {
    let total = 0;
    for (let rolls = perPc ? countPcsForWaves(scene) : 1; rolls > 0; rolls--)
      total += findFixedCount({ count }) ?? (await rollAmount(count, []));
    counts.push({ actor, total });
  }
  if (counts.length > 0)
    checkWaveSize(listTokensById(scene, wave.tokens).length + sum(counts.map(({ total }) => total)));
  return counts
    .flatMap(({ actor, total }) => listOneTo(total).map(() => actor))
    .map((actor, index) => ({ token: computeStableId(id, "token", index), actor }));
}

/** Returns a function that numbers a name on from the highest number that a token of that name has. */
function createTokenNumberer(scene: Scene): (name: string) => string {
  const highest = new Map<string, number>();
  for (const { name } of scene.tokens) {
    const kind = stripNumber(name);
    highest.set(kind, Math.max(highest.get(kind) ?? 0, Number(/\d+/.exec(name.slice(kind.length))?.[0] ?? 0)));
  }
  return (name) => {
    const number = (highest.get(name) ?? 0) + 1;
    highest.set(name, number);
    return t("Builder.numbered", { blueprint: name, number });
  };
}

/** Ruling: unless its zone is elsewhere, a wave arrives on the ground of the level that the PCs are on. */
function buildGroundData(scene: Scene): object {
  const token = listPcs(scene)[0]?.token ?? scene.tokens.contents[0];
  const level = token && findTokenLevel(token);
  return level ? { level, elevation: findLevelBottom(scene, level) ?? 0 } : {};
}

export interface DraftToken {
  /** This token is not stored. It says what room the real one needs. */
  draft: TokenDocument;
  data: { _id: string };
}

/** Drafts those of a wave's tokens that do not exist yet, from their actors' prototype tokens. */
export async function draftMissingTokens(scene: Scene, made: Wave["made"]): Promise<DraftToken[]> {
  const numberName = createTokenNumberer(scene);
  const ground = buildGroundData(scene);
  const drafts: DraftToken[] = [];
  for (const [uuid, kind] of groupBy(
    made.filter(({ token }) => !scene.tokens.has(token)),
    ({ actor }) => actor,
  )) {
    const actor = (await findOrImportActor(uuid)) ?? refuse("no-wave-actor");
    for (const { token: _id } of kind) {
      const draft = await actor.getTokenDocument({ ...ground, actorLink: false, hidden: false }, { parent: scene });
      // The name is set afterwards, because Foundry gives every token that is not yet stored the same number.
      const data = { ...draft.toObject(), _id, name: numberName(actor.prototypeToken.name || actor.name) };
      drafts.push({ draft, data });
    }
  }
  return drafts;
}
