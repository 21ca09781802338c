// This file builds the offer to the GM of advancing the world clock by the shifts that were worked.
import { tn } from "../../../foundry/i18n.js";
import { computeUnclockedShifts } from "../../../state/works/shifts.js";
import type { Actions } from "../../framework/panel.js";
import { submitCommand } from "../../framework/submit-command.js";

export interface ClockView {
  offer: string;
}

export function buildClockView(scene: Scene): ClockView | false {
  const hours = game.user.isGM ? computeUnclockedShifts(scene).hours : 0;
  return hours > 0 && { offer: tn("Clock.offer", hours) };
}

/** Records the worked shifts as accounted for. `choice` is "advance", which also moves the world clock, or "skip". */
export async function settleClock(scene: Scene, choice: string): Promise<void> {
  const { worked, hours } = computeUnclockedShifts(scene);
  if (worked.length === 0) return;
  await submitCommand(scene, "clockShifts", { tests: worked.map(({ id }) => id) });
  if (choice === "advance") await game.time.advance(hours * 3600);
}

export const buildClockActions = (scene: Scene): Actions<"clock"> => ({
  clock: (choice) => settleClock(scene, choice),
});
