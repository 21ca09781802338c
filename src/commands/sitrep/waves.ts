// These commands plan a wave, send it in and recall it. Each writes its journal entry last, so that a command that is
// left half done can be sent again.
import * as v from "valibot";
import { addToCombat, removeFromCombats, shareInitiative } from "../../foundry/combats.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { getTokenPlacement, isObjective, isOnScene, listTokensById } from "../../foundry/tokens.js";
import { displaceTokens } from "../../foundry/token-moves.js";
import { Spot } from "../../foundry/versions.js";
import { deleteExistingDocuments, updateSceneDocuments } from "../../foundry/writes.js";
import { LIMITS } from "../../rules/limits.js";
import { requireWaveCount, sumFixedCounts } from "../../rules/sitrep/wave-size.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { findArrivalSpots, findFarEdge } from "../../state/sitrep/arrival.js";
import type { Sitrep, Zone } from "../../state/sitrep/sitrep.js";
import { countPcsForWaves, findNextWaveZone, listMadeTokens } from "../../state/sitrep/waves.js";
import { findZone } from "../../state/sitrep/zones.js";
import type { Wave } from "../../storage/sitrep/record.js";
import { Percentage, type WaveActor, type WavePlan } from "../../storage/sitrep/wave-entries.js";
import { Id, Label } from "../../storage/values.js";
import { Ids, Name, Round } from "../arguments.js";
import { command, createDocumentsOrRefuse } from "../command.js";
import { refuse, requireValidInput } from "../refusal.js";
import type { DraftToken } from "../token-drafts.js";
import { commitToSitrep, requireRunningSitrep, requireSitrep } from "./shared.js";
import {
  BLANK_ACTOR,
  checkActorsAreAvailable,
  checkWaveSize,
  draftMissingTokens,
  findNamedActor,
  nameBlankActor,
  rollTokensToMake,
} from "./wave-tokens.js";

const requireWave = ({ waves }: Sitrep, id: string): Wave => waves.find((wave) => wave.id === id) ?? refuse("no-wave");

const setTokensHidden = (scene: Scene, tokens: TokenDocument[], hidden: boolean): Promise<void> =>
  updateSceneDocuments(
    scene,
    "Token",
    tokens.map((token) => ({ _id: idOf(token), hidden })),
  );

async function withdrawTokens(scene: Scene, tokens: TokenDocument[]): Promise<void> {
  await setTokensHidden(scene, tokens, true);
  await removeFromCombats(tokens);
}

async function deleteMadeTokens(scene: Scene, wave: Wave): Promise<void> {
  const tokens = listMadeTokens(scene, wave);
  await removeFromCombats(tokens);
  await deleteExistingDocuments(scene, "Token", tokens.map(idOf));
  if (tokens.some(isOnScene)) refuse("vetoed");
}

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

/** Lists where each token waits, or where it waited before an interrupted attempt to send its wave moved it. */
function listWaitingPlaces({ setOutFrom }: Wave, tokens: TokenDocument[]): Wave["setOutFrom"] {
  const earlier = new Map(setOutFrom.map(({ token, at }) => [token, at]));
  return tokens.map((token) => ({
    token: idOf(token),
    at: earlier.get(idOf(token)) ?? v.parse(Spot, getTokenPlacement(token)),
  }));
}

/** Placed tokens are moved while still hidden, so that nobody sees where they waited. */
async function putWaveOnMap(
  scene: Scene,
  zone: Zone | undefined,
  placed: TokenDocument[],
  drafts: DraftToken[],
): Promise<void> {
  const arriving = [...(zone ? placed : []), ...drafts.map(({ draft }) => draft)];
  const spots = arriving.length > 0 ? findArrivalSpots(scene, zone ?? findFarEdge(scene), arriving) : undefined;
  await displaceTokens(
    scene,
    [...(spots ?? [])].filter(([token]) => isOnScene(token)),
  );
  await createDocumentsOrRefuse(
    scene,
    "Token",
    ...drafts.map(({ draft, data }) => ({ ...data, ...spots?.get(draft) })),
  );
  await setTokensHidden(scene, placed, false);
}

/** Brings a wave onto the map and into the combat, in the same few writes whatever its size. */
export const sendWave = command({
  sender: "gm",
  args: { wave: Id },
  async run(context, args) {
    const { scene } = context;
    const { sitrep, combat, round } = requireRunningSitrep(context);
    const wave = requireWave(sitrep, args.wave);
    if (wave.from) refuse("wave-arrived");
    const zone = wave.zone ? (findZone(scene, wave.zone) ?? refuse("wave-without-zone")) : undefined;
    checkActorsAreAvailable(wave);

    const placed = listTokensById(scene, wave.tokens);
    const from = listWaitingPlaces(wave, placed);
    const made = wave.made.length > 0 ? wave.made : await rollTokensToMake(context, wave);
    if (zone ?? made.length > 0)
      await commitToSitrep({ ...context, id: computeStableId("set-out", context.id) }, sitrep, {
        type: "set-out",
        wave: wave.id,
        from,
        made,
      });
    await putWaveOnMap(scene, zone, placed, await draftMissingTokens(scene, wave, made));

    const madeTokens = listTokensById(
      scene,
      made.map(({ token }) => token),
    );
    const tokens = [...placed, ...madeTokens];
    if (combat) await addToCombat(combat, tokens);
    if (combat) await shareInitiative(combat, madeTokens);
    const allies = tokens.filter((token) => findTokenSide(token) === "pc").map(idOf);
    return commitToSitrep(context, requireSitrep(context), { type: "arrive", wave: wave.id, from, round, allies });
  },
});

/** Takes a wave back. Its placed tokens wait again where they did, and those that were made for it are deleted. */
export const recallWave = command({
  sender: "gm",
  args: { wave: Id },
  async run(context, args) {
    const { scene } = context;
    const wave = requireWave(requireSitrep(context), args.wave);
    const from = wave.from ?? refuse("wave-waits");
    await withdrawTokens(scene, listTokensById(scene, wave.tokens));
    await displaceTokens(
      scene,
      from.flatMap(({ token, at }) => listTokensById(scene, [token]).map((document) => [document, at] as const)),
    );
    await deleteMadeTokens(scene, wave);
    return commitToSitrep(context, requireSitrep(context), { type: "recall", wave: wave.id });
  },
});
