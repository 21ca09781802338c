// Planning a wave, bringing it on and taking that back. The entry comes last, so that what is left half done can be asked for again.
import * as v from "valibot";
import { addToCombat, takeOutOfCombats } from "../../foundry/combats.js";
import { idOf } from "../../foundry/ids.js";
import { displace, isObjective, isPlayers, placementOf, tokensById } from "../../foundry/tokens.js";
import { Spot } from "../../foundry/versions.js";
import { updateAll } from "../../foundry/writes.js";
import { LIMITS } from "../../rules/limits.js";
import type { Sitrep } from "../../state/sitrep/sitrep.js";
import { placesIn } from "../../state/sitrep/waves.js";
import { zoneById } from "../../state/sitrep/zones.js";
import type { Wave } from "../../storage/sitrep/record.js";
import { Id } from "../../storage/values.js";
import { Ids, Round } from "../arguments.js";
import { command } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToSitrep, needRunning, needSitrep } from "./shared.js";

const needWave = ({ waves }: Sitrep, id: string): Wave => waves.find((wave) => wave.id === id) ?? refuse("no-wave");

const setHidden = (scene: Scene, tokens: TokenDocument[], hidden: boolean): Promise<void> =>
  updateAll(
    scene,
    "Token",
    tokens.map((token) => ({ _id: idOf(token), hidden })),
  );

async function conceal(scene: Scene, tokens: TokenDocument[]): Promise<void> {
  await setHidden(scene, tokens, true);
  await takeOutOfCombats(tokens);
}

/** Without `wave` it makes one, which has the command's id. Its tokens are hidden, and with none it is no more. */
export const setWave = command({
  sender: "gm",
  args: { wave: v.optional(Id), round: v.optional(Round), zone: v.optional(v.nullable(Id)), tokens: v.optional(Ids) },
  async run(context, { wave: id, ...given }) {
    const { scene } = context;
    const sitrep = needSitrep(context);
    const before = id ? needWave(sitrep, id) : undefined;
    if (before?.from) refuse("wave-arrived");
    if (!before && sitrep.waves.length >= LIMITS.waves) refuse("too-many-waves", { limit: LIMITS.waves });
    if (given.zone && !zoneById(scene, given.zone)) refuse("no-zone");
    const { round = before?.round ?? 1, zone = before?.zone ?? null } = given;
    const tokens = tokensById(scene, new Set(given.tokens ?? before?.tokens));
    if (!before && tokens.length === 0) refuse("none-selected");
    const misfit = tokens.find((token) => isObjective(token) || isPlayers(token));
    if (misfit) refuse("not-for-wave", { name: misfit.name });
    await conceal(
      scene,
      tokens.filter((token) => !before?.tokens.includes(idOf(token))),
    );
    const entry = { type: "wave", wave: id ?? context.id, round, zone, tokens: tokens.map(idOf) } as const;
    return commitToSitrep(context, needSitrep(context), entry);
  },
});

/** They are placed while still hidden, so that nobody sees where they waited. */
export const sendWave = command({
  sender: "gm",
  args: { wave: Id },
  async run(context, args) {
    const { scene } = context;
    const { sitrep, combat } = needRunning(context);
    const wave = needWave(sitrep, args.wave);
    if (wave.from) refuse("wave-arrived");
    const zone = wave.zone ? (zoneById(scene, wave.zone) ?? refuse("wave-without-zone")) : undefined;
    const tokens = tokensById(scene, wave.tokens);
    const from = tokens.map((token) => ({ token: idOf(token), at: v.parse(Spot, placementOf(token)) }));
    const places = zone ? [...placesIn(scene, zone, tokens)] : [];
    await Promise.all(places.map(([token, place]) => displace(token, place)));
    await setHidden(scene, tokens, false);
    if (combat) await addToCombat(combat, tokens);
    return commitToSitrep(context, needSitrep(context), { type: "arrive", wave: wave.id, from });
  },
});

export const recallWave = command({
  sender: "gm",
  args: { wave: Id },
  async run(context, args) {
    const { scene } = context;
    const wave = needWave(needSitrep(context), args.wave);
    const from = wave.from ?? refuse("wave-waits");
    await conceal(scene, tokensById(scene, wave.tokens));
    await Promise.all(from.flatMap(({ token, at }) => tokensById(scene, [token]).map((one) => displace(one, at))));
    return commitToSitrep(context, needSitrep(context), { type: "recall", wave: wave.id });
  },
});
