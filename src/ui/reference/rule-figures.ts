import { signed, t, type Params } from "../../foundry/i18n.js";
import { rulings, setting } from "../../foundry/settings.js";
import { MODIFIER_LIMIT } from "../../rules/dice/modifiers.js";
import { POINTS_A_PC } from "../../rules/sitrep/setup.js";
import { SUMP_METRES, TRAP_MODIFIER, WIRE_MOVEMENT_COST } from "../../rules/works/addons.js";
import { BLUEPRINT_IDS, BLUEPRINTS } from "../../rules/works/blueprints.js";
import { CONCEALMENT, DUCKED_COVER, OBSERVER_AWARENESS } from "../../rules/works/protection.js";
import { counting } from "../../systems/system.js";
import { modifierText, stepsOf } from "../rolls/dice-text.js";

/** Returns the numbers used by the rules, as translation parameters for the sentences that quote them. */
export const ruleFigures = (): Params => ({
  ...rulings(),
  limit: stepsOf(MODIFIER_LIMIT),
  dc: setting("dc"),
  comrade: modifierText(rulings().comradeBonus),
  further: t(setting("furtherShifts") ? "Reference.furtherShifts" : "Reference.oneShift"),
  action: t("Action.half"),
  counting: t(`Counting.${counting()}`),
  ...Object.fromEntries(BLUEPRINT_IDS.map((id) => [`${id}BareHands`, modifierText(BLUEPRINTS[id].bareHands ?? 0)])),
  concealed: signed(CONCEALMENT.concealment),
  holes: signed(CONCEALMENT["firing-holes"]),
  duckedCover: DUCKED_COVER,
  ducked: signed(CONCEALMENT.ducked),
  observer: signed(CONCEALMENT.observer),
  awareness: modifierText(OBSERVER_AWARENESS),
  metres: SUMP_METRES,
  trap: modifierText(TRAP_MODIFIER),
  wireCost: WIRE_MOVEMENT_COST,
  ...POINTS_A_PC,
});
