import { countDos, isSuccess } from "../../rules/dice/checks.js";
import { computeHpMended, MENDING_HOURS } from "../../rules/siege/strength.js";
import { canBuildWith } from "../../rules/works/building.js";
import { hasAnyMaterial } from "../../rules/works/materials.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { getTokenCharacter } from "../../state/characters/identity.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { buildPreparedField, findWorkLull } from "../../state/preparation/preparation.js";
import { toViewer } from "../../state/seen/viewer.js";
import { getMendingMaterials } from "../../state/siege/targets.js";
import { getActorCounting, getWorldCounting } from "../../systems/system.js";
import { Overrule } from "../arguments.js";
import { command } from "../command.js";
import { requireKnownWork } from "../lookups.js";
import { checkObjection, whyNoTimeToMend, whyShortOfStores } from "../preparation/objections.js";
import { refuse } from "../refusal.js";
import { commitToWork } from "../writes.js";
import { buildTargetFields, buildTestFields, requireTargetInReach, TARGET_ARGS, TEST_ARGS } from "./shared.js";

/**
 * Mends a damaged or fallen section of the token's own side. Only a success uses materials, and only a lull's hours are
 * spent.
 */
export const mendSection = command({
  sender: "anyone",
  args: { ...TARGET_ARGS, ...TEST_ARGS, overrule: Overrule },
  overrulable: true,
  run(context, { skill = "athletics", overrule, ...args }) {
    const work = requireKnownWork(context, args.work);
    const { token, target } = requireTargetInReach(context, args, "mend");
    if (findTokenSide(token) !== work.side) refuse("not-its-side");
    if (!canBuildWith(getBlueprint(work.plan), work.tools)) refuse("rules.needs-tools");
    const check = { ...args.check, ...getActorCounting(token.actor) };
    const materials = isSuccess(check) ? getMendingMaterials(target) : {};
    checkObjection(context, overrule, whyShortOfStores(work, materials, toViewer(context.user)));
    const mender = getTokenCharacter(token);
    // A re-roll belongs to the shift that its first roll has spent.
    const isShift = !context.isReroll && !!findWorkLull(work);
    if (isShift) checkObjection(context, overrule, whyNoTimeToMend(work, mender, toViewer(context.user)));
    return commitToWork(context, work, {
      type: "mend",
      ...buildTestFields(context, token, skill, check),
      ...buildTargetFields(target),
      mended: isSuccess(check) ? computeHpMended(countDos(check, getWorldCounting())) : 0,
      materials,
      ...(isShift && { shift: { builder: mender.key, hours: MENDING_HOURS } }),
      ...((isShift || hasAnyMaterial(materials)) && buildPreparedField(work)),
    });
  },
});
