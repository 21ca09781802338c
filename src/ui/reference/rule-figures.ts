import { formatAlternatives, formatSigned, type Params, t, tn } from "../../foundry/i18n.js";
import { DC_BY_LEVEL, readRulings, readSetting } from "../../foundry/settings.js";
import { MODIFIER_LIMIT } from "../../rules/dice/modifiers.js";
import { LIMITS } from "../../rules/limits.js";
import { ACTION_SKILLS, SEARCH_SPACES, TESTED_ACTIONS } from "../../rules/siege/actions.js";
import { HP_MENDED_PER_DOS } from "../../rules/siege/strength.js";
import { POINTS_A_PC } from "../../rules/sitrep/setup.js";
import { SUMP_METRES, TRAP_MODIFIER, WIRE_MOVEMENT_COST } from "../../rules/works/addons.js";
import { BLUEPRINT_IDS, BLUEPRINTS } from "../../rules/works/blueprints.js";
import { CONCEALMENT, DUCKED_COVER, OBSERVER_AWARENESS } from "../../rules/works/protection.js";
import { getWorldCounting, system } from "../../systems/system.js";
import { getAttackRuleId } from "../../systems/volleys.js";
import { toRulebookDistance } from "../fighting/distances.js";
import { formatModifier, toModifierSteps } from "../rolls/dice-text.js";

/** Returns the numbers used by the rules, as translation parameters for the sentences that quote them. */
export const buildRuleFigures = (): Params => ({
  ...readRulings(),
  limit: toModifierSteps(MODIFIER_LIMIT),
  dc: readSetting("dc") === DC_BY_LEVEL ? t("Dice.d20.dcByLevel") : t("Dice.d20.fixedDc", { dc: readSetting("dc") }),
  comrade: formatModifier(readRulings().comradeBonus),
  further: t(readSetting("furtherShifts") ? "Reference.furtherShifts" : "Reference.oneShift"),
  contest: t(`Dice.${system.dice()}.rule.contest`),
  action: t("Action.half"),
  counting: t(`Counting.${getWorldCounting()}`),
  ...Object.fromEntries(BLUEPRINT_IDS.map((id) => [`${id}BareHands`, formatModifier(BLUEPRINTS[id].bareHands ?? 0)])),
  concealed: formatSigned(CONCEALMENT.concealment),
  holes: formatSigned(CONCEALMENT["firing-holes"]),
  duckedCover: DUCKED_COVER,
  ducked: formatSigned(CONCEALMENT.ducked),
  observer: formatSigned(CONCEALMENT.observer),
  awareness: formatModifier(OBSERVER_AWARENESS),
  metres: SUMP_METRES,
  trap: formatModifier(TRAP_MODIFIER),
  wireCost: WIRE_MOVEMENT_COST,
  crowd: LIMITS.crowd,
  toHit: t(`Reference.toHit.${getAttackRuleId()}`),
  hpPerDos: HP_MENDED_PER_DOS,
  searchReach: tn("Siege.distance", toRulebookDistance(SEARCH_SPACES)),
  ...Object.fromEntries(
    ([...TESTED_ACTIONS, "attack", "gate"] as const).map((action) => [`${action}Cost`, t(`Siege.cost.${action}`)]),
  ),
  ...Object.fromEntries(
    Object.entries(ACTION_SKILLS).map(([action, skills]) => [
      `${action}Skills`,
      formatAlternatives(skills.map((skill) => system.wording().skillLabel(skill))),
    ]),
  ),
  ...POINTS_A_PC,
});
