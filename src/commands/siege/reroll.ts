import type { RepeatableAction } from "../../state/rerolls.js";
import type { Work } from "../../state/works/work.js";
import type { RolledCheck } from "../../storage/values.js";
import type { CommandContext } from "../command.js";
import { cutWire } from "./breaking.js";
import { setCharge } from "./charges.js";
import { climbWall } from "./climbing.js";
import { mendSection } from "./mending.js";
import { searchForMines } from "./mines.js";

const COMMANDS_BY_ACTION = {
  cut: cutWire,
  mend: mendSection,
  charge: setCharge,
  climb: climbWall,
  search: searchForMines,
};

/** Makes a failed attempt again with another check. The attempt's entry holds the rest of its command's arguments. */
export const repeatAction = (
  context: CommandContext,
  attempt: RepeatableAction,
  work: Work | undefined,
  check: RolledCheck,
): Promise<void> =>
  COMMANDS_BY_ACTION[attempt.type].run(
    { ...context, isReroll: true },
    {
      ...attempt,
      work: work?.id,
      spool: "target" in attempt && work?.hazards.has(attempt.target),
      token: attempt.who.token,
      check,
    },
  );
