// This card tells the GMs that a wave is due, in case their scoreboard is closed.
import * as v from "valibot";
import { insiders } from "../../foundry/audience.js";
import { tn } from "../../foundry/i18n.js";
import { tokensById } from "../../foundry/tokens.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { dueWaves } from "../../state/sitrep/waves.js";
import { Finite, Id } from "../../storage/values.js";
import { order } from "../../ui/framework/order.js";
import type { Card, CardType, Reader } from "../card-type.js";
import { listForSitrep, subjectOfRun } from "./shared.js";

const WaveFacts = v.object({ kind: v.literal("wave"), id: Id, round: Finite, count: Finite });
type WaveFacts = v.InferOutput<typeof WaveFacts>;

const listWaveCards = (inPlay: SitrepInPlay): Card<WaveFacts>[] =>
  dueWaves(inPlay).map(({ id, round, tokens }) => ({
    ...subjectOfRun(inPlay),
    key: `${inPlay.run.id}-${id}`,
    time: { round: inPlay.round },
    audience: insiders(),
    facts: { kind: "wave", id, round, count: tokensById(inPlay.sitrep.scene, tokens).length },
    open: true,
  }));

interface WaveCardView {
  heading: string;
  /** The button carries the wave's id. The value is false once the wave can no longer be brought on. */
  wave: string | false;
}

function drawWave({ id, round, count }: WaveFacts, { state }: Reader): WaveCardView {
  return { heading: tn("Waves.due", count, { round }), wave: state === "open" && id };
}

export const waveCard: CardType<WaveFacts> = {
  schema: WaveFacts,
  template: "wave",
  list: listForSitrep(listWaveCards),
  draw: drawWave,
  buttons: { sendWave: ({ scene, id = "" }) => order(scene, "sendWave", { wave: id }) },
  onlyAsks: () => true,
};
