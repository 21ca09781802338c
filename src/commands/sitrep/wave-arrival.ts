// These commands send a wave in and recall it. Each writes its journal entry last, so that a command that is left half
// done can be sent again.
import * as v from "valibot";
import { addToCombat, shareInitiative } from "../../foundry/combats.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { getTokenPlacement, isOnScene, listTokensById } from "../../foundry/tokens.js";
import { displaceTokens } from "../../foundry/token-moves.js";
import { Spot } from "../../foundry/versions.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { findArrivalSpots, findFarEdge } from "../../state/sitrep/arrival.js";
import type { Zone } from "../../state/sitrep/sitrep.js";
import { findZone } from "../../state/sitrep/zones.js";
import type { Wave } from "../../storage/sitrep/record.js";
import { Id } from "../../storage/values.js";
import { command } from "../command.js";
import { refuse } from "../refusal.js";
import type { DraftToken } from "../token-drafts.js";
import { createDocumentsOrRefuse } from "../writes.js";
import { commitToSitrep, requireRunningSitrep, requireSitrep, requireWave } from "./shared.js";
import { checkActorsAreAvailable } from "./wave-actors.js";
import {
  deleteMadeTokens,
  draftMissingTokens,
  rollTokensToMake,
  setTokensHidden,
  withdrawTokens,
} from "./wave-tokens.js";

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
