// This card reports a test to cut wire, search for or clear a mine, climb a wall, set a charge or mend a section.
import * as v from "valibot";
import { listGmsAndOwners } from "../../foundry/audience.js";
import { t, tn } from "../../foundry/i18n.js";
import { formatMaterials } from "../../foundry/interface/amounts.js";
import { listTokensById } from "../../foundry/tokens.js";
import { isSuccess } from "../../rules/dice/checks.js";
import { TESTED_ACTIONS } from "../../rules/siege/actions.js";
import { hasAnyMaterial } from "../../rules/works/materials.js";
import { type ActionReport, findActionReport } from "../../state/seen/siege-report.js";
import { ANY_GM, getAudienceViewer, type Viewer } from "../../state/seen/viewer.js";
import { listActions } from "../../state/siege/actions.js";
import { listSearches } from "../../state/siege/traps.js";
import { getTrapKind } from "../../state/works/hazards.js";
import type { Work } from "../../state/works/work.js";
import { RollFacts } from "../../storage/card-values.js";
import { TRAP_KINDS } from "../../storage/scene-entries.js";
import type { StoredSearch } from "../../storage/scene-record.js";
import { Count, Id } from "../../storage/values.js";
import type { SiegeAction } from "../../storage/works/record.js";
import { getActionIcon } from "../../ui/siege/token-actions.js";
import { buildSceneCardListing, type Card, type CardReader, type CardType, type LazyCard } from "../card-type.js";
import { buildRollFacts, describeRolls } from "../rolls.js";
import { buildIncidentCard, createWorkCardLister } from "../works/shared.js";
import { ACTION_BUTTONS, type ActionCardView, getActionAudience } from "./shared.js";

const AttemptFacts = v.object({
  kind: v.literal("attempt"),
  id: Id,
  action: v.picklist(TESTED_ACTIONS),
  roll: RollFacts,
  /** This is the kind of trap that was cleared. */
  trap: v.optional(v.picklist(TRAP_KINDS)),
  /** A search found this many traps. */
  found: v.optional(Count),
});
type AttemptFacts = v.InferOutput<typeof AttemptFacts>;

/** A trap that goes off as it is cleared has the card of its blast instead, and a move that needs no test has none. */
function listAttemptCards(work: Work, action: SiegeAction, version: unknown): LazyCard<AttemptFacts>[] {
  if (action.type === "blow") return [];
  const { id, type, who, skill, check } = action;
  if (!check || (type === "clear" && !isSuccess(check))) return [];
  const buildFacts = (viewer: Viewer): AttemptFacts => ({
    kind: "attempt",
    id,
    action: type,
    roll: buildRollFacts(work.scene, { who, skill, check }, viewer),
    ...(type === "clear" && { trap: getTrapKind(work) }),
  });
  return [buildIncidentCard(work, id, () => getActionAudience(work, action), buildFacts, [id, version].join())];
}

const listSettledCards = createWorkCardLister((work) =>
  work.actions.flatMap((action) => (action.type === "charge" ? [] : listAttemptCards(work, action, action.hpLeft))),
);

/** A charge's card changes when the charge goes off, which is no change to its work. */
const listChargeCards = (scene: Scene): LazyCard<AttemptFacts>[] =>
  listActions(scene).flatMap(({ work, action }) =>
    action.type === "charge" ? listAttemptCards(work, action, findActionReport(scene, action.id, ANY_GM)?.charge) : [],
  );

function buildSearchCard(scene: Scene, search: StoredSearch): LazyCard<AttemptFacts> {
  const { id, who, found } = search;
  const listing = buildSceneCardListing(scene, id);
  function build(): Card<AttemptFacts> {
    const audience = who.hidden ? listGmsAndOwners(listTokensById(scene, [who.token ?? ""])) : "everyone";
    const roll = buildRollFacts(scene, search, getAudienceViewer(audience));
    return {
      ...listing,
      audience,
      facts: { kind: "attempt", id, action: "search", roll, found: found.length },
      updateOn: id,
    };
  }
  return { ...listing, build };
}

function formatHeading({ action, roll, trap = "mine", found = 0 }: AttemptFacts, name: string): string {
  if (action === "search")
    return found > 0 ? tn("Card.action.found", found, { name }) : t("Card.action.foundNothing", { name });
  if (action === "clear") return t(`Card.action.cleared.${trap}`, { name });
  return t(`Card.action.${action}.${isSuccess(roll.check) ? "done" : "failed"}`, { name });
}

function listResultLines({ action, roll, found }: AttemptFacts, report: ActionReport | undefined): string[] {
  const { known, materials = {}, charge } = report ?? {};
  return [
    !!found && t("Card.action.stillArmed"),
    !!charge && t(`Card.action.${charge}`),
    action === "mend" && isSuccess(roll.check) && !!known && t("Card.action.mended", { ...known }),
    hasAnyMaterial(materials) && t("Card.action.used", { materials: formatMaterials(materials) }),
  ].filter((line) => line !== false);
}

function drawAttempt(facts: AttemptFacts, reader: CardReader): ActionCardView {
  const { id, action, roll } = facts;
  const { scene, viewer } = reader;
  const report = scene && findActionReport(scene, id, viewer);
  return {
    id,
    icon: getActionIcon(action),
    heading: formatHeading(facts, reader.nameOf(roll.who)),
    lines: [...describeRolls([roll], reader), ...listResultLines(facts, report)],
    maySetOff: viewer.isGM && !!report?.charge,
    mayUndo: viewer.isGM && (action === "search" || !!report),
  };
}

export const attemptCard: CardType<AttemptFacts> = {
  schema: AttemptFacts,
  template: "action",
  list: (scene) => [
    ...listSettledCards(scene),
    ...listChargeCards(scene),
    ...listSearches(scene).map((search) => buildSearchCard(scene, search)),
  ],
  draw: drawAttempt,
  buttons: ACTION_BUTTONS,
};
