// This card tells the GMs that a wave is due, in case their scoreboard is closed.
import * as v from "valibot";
import { listGmsAndOwners } from "../../foundry/audience.js";
import { formatList, t, tn } from "../../foundry/i18n.js";
import { listTokensById } from "../../foundry/tokens.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { listDueWaves } from "../../state/sitrep/waves.js";
import { WavePlan } from "../../storage/sitrep/wave-entries.js";
import { Finite, Id } from "../../storage/values.js";
import { bringOnWave } from "../../ui/waves/bring-on.js";
import { formatWaveActor, formatWaveName } from "../../ui/waves/wave-text.js";
import type { Card, CardReader, CardType } from "../card-type.js";
import { createSitrepCardLister, getRunSubject } from "./shared.js";

/** `count` is the number of placed tokens. */
const WaveFacts = v.object({
  kind: v.literal("wave"),
  id: Id,
  round: Finite,
  count: Finite,
  ...v.pick(WavePlan, ["name", "actors", "afterLoss"]).entries,
  repeat: v.optional(v.object({ number: Finite })),
});
type WaveFacts = v.InferOutput<typeof WaveFacts>;

const listWaveCards = (inPlay: SitrepInPlay): Card<WaveFacts>[] =>
  listDueWaves(inPlay).map(({ id, round, tokens, name, actors, afterLoss, repeat }) => ({
    ...getRunSubject(inPlay),
    key: `${inPlay.run.id}-${id}`,
    time: { round: inPlay.round },
    audience: listGmsAndOwners(),
    facts: {
      kind: "wave",
      id,
      round,
      count: listTokensById(inPlay.sitrep.scene, tokens).length,
      name,
      afterLoss,
      repeat,
      ...(actors.length > 0 && { actors }),
    },
    open: true,
  }));

interface WaveCardView {
  heading: string;
  /** The button carries the wave's id. The value is false once the wave can no longer be brought on. */
  wave: string | false;
}

function drawWave(facts: WaveFacts, { state }: CardReader): WaveCardView {
  const { id, count, actors = [] } = facts;
  const names = formatList([...actors.map(formatWaveActor), ...(count > 0 ? [tn("Waves.tokens", count)] : [])]);
  return { heading: t("Waves.due", { wave: formatWaveName(facts), names }), wave: state === "open" && id };
}

export const waveCard: CardType<WaveFacts> = {
  schema: WaveFacts,
  template: "wave",
  list: createSitrepCardLister(listWaveCards),
  draw: drawWave,
  buttons: { sendWave: ({ scene, id = "" }) => bringOnWave(scene, id) },
  onlyAsks: () => true,
};
