// This command plans a wave. It writes its journal entry last, so that it can be sent again if it is left half done.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { isObjective, listTokensById } from "../../foundry/tokens.js";
import { LIMITS } from "../../rules/limits.js";
import { requireWaveCount, sumFixedCounts } from "../../rules/sitrep/wave-size.js";
import { countPcsForWaves, findNextWaveZone } from "../../state/sitrep/waves.js";
import { findZone } from "../../state/sitrep/zones.js";
import { Percentage, type WaveActor, type WavePlan } from "../../storage/sitrep/wave-entries.js";
import { Id, Label } from "../../storage/values.js";
import { Ids, Name, Round } from "../arguments.js";
import { command } from "../command.js";
import { refuse, requireValidInput } from "../refusal.js";
import { commitToSitrep, requireSitrep, requireWave } from "./shared.js";
import { BLANK_ACTOR, findNamedActor, nameBlankActor } from "./wave-actors.js";
import { checkWaveSize, deleteMadeTokens, setTokensHidden, withdrawTokens } from "./wave-tokens.js";

const WaveActorArgument = v.object({
  actor: Label,
  name: v.optional(v.string()),
  count: v.optional(v.union([v.number(), v.string()]), 1),
  perPc: v.optional(v.boolean(), false),
});

/**
 * An actor that the wave has already need not exist, so that the wave can still be changed once it has gone missing.
 */
async function requireWaveActor(
  { actor: given, name, count, perPc }: v.InferOutput<typeof WaveActorArgument>,
  known: WaveActor[],
): Promise<WaveActor> {
  const named =
    given === BLANK_ACTOR
      ? nameBlankActor(requireValidInput(v.object({ name: Name }), { name }).name)
      : ((await findNamedActor(given)) ?? known.find((entry) => entry.actor === given));
  return { ...(named ?? refuse("no-wave-actor")), ...requireWaveCount(count, perPc) };
}

type WaveTrigger = Pick<WavePlan, "every" | "afterLoss">;

/** A wave has one trigger, so setting either of these clears the other. Only tokens that are made can come again. */
function resolveTrigger(
  changes: { every?: number | null; afterLoss?: number | null },
  existing: WaveTrigger,
  actors: WaveActor[],
): WaveTrigger {
  if (changes.every && changes.afterLoss) refuse("bad-argument", { field: "afterLoss" });
  if (changes.every && actors.length === 0) refuse("repeat-needs-actors");
  const { every = changes.afterLoss ? null : existing.every, afterLoss = changes.every ? null : existing.afterLoss } =
    changes;
  return { ...(every && actors.length > 0 && { every }), ...(afterLoss && { afterLoss }) };
}

/**
 * Changes a wave or, if `wave` is omitted, creates one with the command's id. The wave's placed tokens are hidden, and
 * a wave that is left with no tokens and no actors is removed. With `reveal`, the tokens that leave the wave are
 * revealed.
 */
export const setWave = command({
  sender: "gm",
  args: {
    wave: v.optional(Id),
    name: v.optional(v.nullable(Name)),
    round: v.optional(Round),
    every: v.optional(v.nullable(Round)),
    afterLoss: v.optional(v.nullable(Percentage)),
    zone: v.optional(v.nullable(Id)),
    tokens: v.optional(Ids),
    actors: v.optional(v.pipe(v.array(WaveActorArgument), v.maxLength(LIMITS.actorsPerWave))),
    reveal: v.optional(v.boolean(), false),
  },
  async run(context, { wave: id, reveal, ...changes }) {
    const { scene } = context;
    const sitrep = requireSitrep(context);
    const existing = id ? requireWave(sitrep, id) : undefined;
    if (existing?.from) refuse("wave-arrived");
    if (!existing && sitrep.waves.filter(({ from }) => !from).length >= LIMITS.waves)
      refuse("too-many-waves", { limit: LIMITS.waves });
    if (changes.zone && !findZone(scene, changes.zone)) refuse("no-zone");

    const known = existing?.actors ?? [];
    const actors = changes.actors
      ? await Promise.all(changes.actors.map((entry) => requireWaveActor(entry, known)))
      : known;
    const tokens = listTokensById(scene, new Set(changes.tokens ?? existing?.tokens));
    if (!existing && tokens.length + actors.length === 0) refuse("none-selected");
    const ineligible = tokens.find((token) => isObjective(token) || isPlayerOwned(token));
    if (ineligible) refuse("not-for-wave", { name: ineligible.name });
    const countFixed = (placed: unknown[], counts: WaveActor[]): number =>
      placed.length + sumFixedCounts(counts, countPcsForWaves(scene));
    // A wave that is over the limit already, because the squad has grown, can still be cut down step by step.
    if (countFixed(tokens, actors) > countFixed(existing?.tokens ?? [], known))
      checkWaveSize(countFixed(tokens, actors));

    const usualZone = tokens.length > 0 ? null : findNextWaveZone(scene);
    const {
      name = existing?.name,
      round = existing?.round ?? 1,
      zone = existing ? existing.zone : usualZone,
    } = changes;
    const plan = { ...(name && { name }), round, zone, tokens: tokens.map(idOf), ...(actors.length > 0 && { actors }) };
    const trigger = resolveTrigger(changes, existing ?? {}, actors);

    const [before, after] = [new Set(existing?.tokens), new Set(plan.tokens)];
    await withdrawTokens(
      scene,
      tokens.filter((token) => !before.has(idOf(token))),
    );
    if (reveal)
      await setTokensHidden(
        scene,
        listTokensById(scene, before).filter((token) => !after.has(idOf(token))),
        false,
      );
    // An interrupted arrival may have made tokens for the plan that is now replaced.
    if (existing) await deleteMadeTokens(scene, existing);
    return commitToSitrep(context, requireSitrep(context), {
      type: "wave",
      wave: id ?? context.id,
      ...plan,
      ...trigger,
    });
  },
});
