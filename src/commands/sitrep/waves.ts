// These commands plan a wave, send it in and recall it. Each writes its journal entry last, so that a command that is
// left half done can be sent again.
import * as v from "valibot";
import { addToCombat, removeFromCombats } from "../../foundry/combats.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { displaceToken, getTokenPlacement, isObjective, listTokensById } from "../../foundry/tokens.js";
import { Spot } from "../../foundry/versions.js";
import { updateSceneDocuments } from "../../foundry/writes.js";
import { LIMITS } from "../../rules/limits.js";
import { findArrivalSpots } from "../../state/sitrep/arrival.js";
import type { Sitrep } from "../../state/sitrep/sitrep.js";
import { findZone } from "../../state/sitrep/zones.js";
import type { Wave } from "../../storage/sitrep/record.js";
import { Id } from "../../storage/values.js";
import { Ids, Round } from "../arguments.js";
import { command } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToSitrep, requireRunningSitrep, requireSitrep } from "./shared.js";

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

/**
 * Moves tokens all at once. If a move fails, the others are still awaited, so that none lands after a second attempt.
 */
async function displaceTokens(places: (readonly [TokenDocument, Spot])[]): Promise<void> {
  const moves = places.map(([token, spot]) => displaceToken(token, spot));
  await Promise.allSettled(moves);
  await Promise.all(moves);
}

/** Returns where a token waits, or where it waited before an interrupted attempt to send its wave moved it. */
const findWaitingPlace = ({ setOutFrom }: Wave, token: TokenDocument): Wave["setOutFrom"][number] =>
  setOutFrom.find((place) => place.token === token.id) ?? {
    token: idOf(token),
    at: v.parse(Spot, getTokenPlacement(token)),
  };

/**
 * Changes a wave or, if `wave` is omitted, creates one with the command's id. The wave's tokens are hidden, and a wave
 * that is left with no tokens is removed. With `reveal`, the tokens that leave the wave are revealed.
 */
export const setWave = command({
  sender: "gm",
  args: {
    wave: v.optional(Id),
    round: v.optional(Round),
    zone: v.optional(v.nullable(Id)),
    tokens: v.optional(Ids),
    reveal: v.optional(v.boolean(), false),
  },
  async run(context, { wave: id, reveal, ...changes }) {
    const { scene } = context;
    const sitrep = requireSitrep(context);
    const existing = id ? requireWave(sitrep, id) : undefined;
    if (existing?.from) refuse("wave-arrived");
    if (!existing && sitrep.waves.length >= LIMITS.waves) refuse("too-many-waves", { limit: LIMITS.waves });
    if (changes.zone && !findZone(scene, changes.zone)) refuse("no-zone");
    const { round = existing?.round ?? 1, zone = existing?.zone ?? null } = changes;
    const tokens = listTokensById(scene, new Set(changes.tokens ?? existing?.tokens));
    if (!existing && tokens.length === 0) refuse("none-selected");
    const ineligible = tokens.find((token) => isObjective(token) || isPlayerOwned(token));
    if (ineligible) refuse("not-for-wave", { name: ineligible.name });
    await withdrawTokens(
      scene,
      tokens.filter((token) => !existing?.tokens.includes(idOf(token))),
    );
    const leaving = listTokensById(scene, existing?.tokens ?? []).filter((token) => !tokens.includes(token));
    if (reveal) await setTokensHidden(scene, leaving, false);
    const entry = { type: "wave", wave: id ?? context.id, round, zone, tokens: tokens.map(idOf) } as const;
    return commitToSitrep(context, requireSitrep(context), entry);
  },
});

/** Brings a wave onto the map. The tokens are moved while still hidden, so that nobody sees where they waited. */
export const sendWave = command({
  sender: "gm",
  args: { wave: Id },
  async run(context, args) {
    const { scene } = context;
    const { sitrep, combat } = requireRunningSitrep(context);
    const wave = requireWave(sitrep, args.wave);
    if (wave.from) refuse("wave-arrived");
    const zone = wave.zone ? (findZone(scene, wave.zone) ?? refuse("wave-without-zone")) : undefined;
    const tokens = listTokensById(scene, wave.tokens);
    const from = tokens.map((token) => findWaitingPlace(wave, token));
    const places = zone ? [...findArrivalSpots(scene, zone, tokens)] : [];
    if (zone)
      await commitToSitrep({ ...context, id: computeStableId("set-out", context.id) }, sitrep, {
        type: "set-out",
        wave: wave.id,
        from,
      });
    await displaceTokens(places);
    await setTokensHidden(scene, tokens, false);
    if (combat) await addToCombat(combat, tokens);
    return commitToSitrep(context, requireSitrep(context), { type: "arrive", wave: wave.id, from });
  },
});

export const recallWave = command({
  sender: "gm",
  args: { wave: Id },
  async run(context, args) {
    const { scene } = context;
    const wave = requireWave(requireSitrep(context), args.wave);
    const from = wave.from ?? refuse("wave-waits");
    await withdrawTokens(scene, listTokensById(scene, wave.tokens));
    await displaceTokens(
      from.flatMap(({ token, at }) => listTokensById(scene, [token]).map((document) => [document, at] as const)),
    );
    return commitToSitrep(context, requireSitrep(context), { type: "recall", wave: wave.id });
  },
});
