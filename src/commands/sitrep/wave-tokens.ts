// These functions make, hide and delete a wave's tokens.
import { findOrImportActor, isBlankUuid } from "../../foundry/actors.js";
import { removeFromCombats } from "../../foundry/combats.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { stripNumber } from "../../foundry/interface/numbering.js";
import { listTokensById, isOnScene } from "../../foundry/tokens.js";
import { deleteExistingDocuments, updateSceneDocuments } from "../../foundry/writes.js";
import { listOneTo, sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { findFixedCount } from "../../rules/sitrep/wave-size.js";
import { countPcsForWaves, findWaveActorUuid, listMadeTokens } from "../../state/sitrep/waves.js";
import type { Wave } from "../../storage/sitrep/record.js";
import type { CommandContext } from "../command.js";
import { rollAmount } from "../fighting/formulas.js";
import { refuse } from "../refusal.js";
import { draftToken, findGroundFloor, type DraftToken } from "../token-drafts.js";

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

/** Returns a function that gives a name its next number: "Ork" becomes "Ork 4" if the scene has an "Ork 3". */
function createTokenNumberer(scene: Scene): (name: string) => string {
  const highest = new Map<string, number>();
  for (const { name } of scene.tokens) {
    const baseName = stripNumber(name);
    const number = Number(/\d+/.exec(name.slice(baseName.length))?.[0] ?? 0);
    highest.set(baseName, Math.max(highest.get(baseName) ?? 0, number));
  }
  return (name) => {
    const number = (highest.get(name) ?? 0) + 1;
    highest.set(name, number);
    return t("Builder.numbered", { blueprint: name, number });
  };
}

/** Drafts those of a wave's tokens that do not exist yet. */
export async function draftMissingTokens(scene: Scene, { actors }: Wave, made: Wave["made"]): Promise<DraftToken[]> {
  const numberName = createTokenNumberer(scene);
  const floor = findGroundFloor(scene);
  const missing = made.filter(({ token }) => !scene.tokens.has(token));
  const drafts: DraftToken[] = [];
  for (const [uuid, tokens] of groupBy(missing, ({ actor }) => actor)) {
    const entry = actors.find(({ actor }) => actor === uuid) ?? refuse("no-wave-actor");
    const actor = isBlankUuid(uuid)
      ? undefined
      : ((await findOrImportActor(findWaveActorUuid(entry) ?? uuid)) ?? refuse("no-wave-actor"));
    for (const { token: id } of tokens) {
      const name = numberName(actor ? actor.prototypeToken.name || actor.name : entry.name);
      const { draft, data } = await draftToken(scene, actor, { id, name, side: "npc" }, floor);
      // The name is set afterwards, because Foundry gives every token that is not yet stored the same number.
      const named = { ...data, name };
      drafts.push({ draft, data: named });
    }
  }
  return drafts;
}

export const setTokensHidden = (scene: Scene, tokens: TokenDocument[], hidden: boolean): Promise<void> =>
  updateSceneDocuments(
    scene,
    "Token",
    tokens.map((token) => ({ _id: idOf(token), hidden })),
  );

export async function withdrawTokens(scene: Scene, tokens: TokenDocument[]): Promise<void> {
  await setTokensHidden(scene, tokens, true);
  await removeFromCombats(tokens);
}

export async function deleteMadeTokens(scene: Scene, wave: Wave): Promise<void> {
  const tokens = listMadeTokens(scene, wave);
  await removeFromCombats(tokens);
  await deleteExistingDocuments(scene, "Token", tokens.map(idOf));
  if (tokens.some(isOnScene)) refuse("vetoed");
}
