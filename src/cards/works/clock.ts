// This card asks the GMs whether to advance the world clock by the hours worked.
import * as v from "valibot";
import { listGmsAndOwners } from "../../foundry/audience.js";
import { tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { getSceneRecord } from "../../state/scene-journal.js";
import { computeUnclockedShifts, mayHaveHoursDue } from "../../state/works/shifts.js";
import { Finite } from "../../storage/values.js";
import { type ClockView, settleClock } from "../../ui/works/building/clock.js";
import type { Card, CardType } from "../card-type.js";

const ClockFacts = v.object({ kind: v.literal("clock"), hours: Finite });
type ClockFacts = v.InferOutput<typeof ClockFacts>;

/** Once some building is over, the card offers the hours worked until one of the GMs answers. */
function listClockCards(scene: Scene): Card<ClockFacts>[] {
  const unclocked = mayHaveHoursDue(scene) && computeUnclockedShifts(scene);
  if (!unclocked || !unclocked.due) return [];
  const subject = idOf(scene);
  const key = `clock-${getSceneRecord(scene).clockAnswers}`;
  const facts = { kind: "clock", hours: unclocked.hours } as const;
  return [{ subject, within: subject, key, audience: listGmsAndOwners(), facts, open: true }];
}

type ClockCardView = ClockView;

function drawClock({ hours }: ClockFacts): ClockCardView {
  return { offer: tn("Clock.offer", hours) };
}

export const clockCard: CardType<ClockFacts> = {
  schema: ClockFacts,
  template: "clock",
  list: listClockCards,
  draw: drawClock,
  buttons: {
    advance: ({ scene }) => settleClock(scene, "advance"),
    skip: ({ scene }) => settleClock(scene, "skip"),
  },
  onlyAsks: () => true,
};
