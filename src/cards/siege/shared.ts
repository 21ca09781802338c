// The cards of actions at works share one template, and its buttons.
import { type Audience, listGmsAndOwners } from "../../foundry/audience.js";
import { isSecretAction } from "../../state/seen/siege-report.js";
import type { Work } from "../../state/works/work.js";
import type { SiegeAction } from "../../storage/works/record.js";
import { submitCommand } from "../../ui/framework/submit-command.js";
import type { CardButtons } from "../card-type.js";
import { getPrivateAudience } from "../works/shared.js";

export interface ActionCardView {
  id: string;
  icon: string;
  heading: string;
  lines: string[];
  maySetOff: boolean;
  mayUndo: boolean;
}

export const ACTION_BUTTONS: CardButtons<"undoAction" | "setOffCharge"> = {
  undoAction: ({ scene, id = "" }) => submitCommand(scene, "undoAction", { action: id }),
  setOffCharge: ({ scene, id = "" }) => submitCommand(scene, "setOffCharge", { charge: id }),
};

export function getActionAudience(work: Work, action: SiegeAction): Audience {
  if (!isSecretAction(work, action)) return "everyone";
  return action.who ? getPrivateAudience(work, action.who) : listGmsAndOwners();
}
