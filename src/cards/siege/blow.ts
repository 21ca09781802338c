// This card reports an attack on a section. The blows of a blast are on the blast's own card.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { toSeenName } from "../../state/seen/names.js";
import { SEEN_KINDS } from "../../state/seen/siege.js";
import { BLOW_OUTCOMES, findSeenBlow, findTargetAfter, getBlowOutcome } from "../../state/seen/siege-report.js";
import type { Viewer } from "../../state/seen/viewer.js";
import type { Work } from "../../state/works/work.js";
import { SeenName } from "../../storage/card-values.js";
import { Count, Id } from "../../storage/values.js";
import type { SiegeAction } from "../../storage/works/record.js";
import { describeDamage } from "../../ui/fighting/damage-text.js";
import { describeBlow } from "../../ui/siege/target-text.js";
import { getActionIcon } from "../../ui/siege/token-actions.js";
import type { CardReader, CardType, LazyCard } from "../card-type.js";
import { describeDamageRoll } from "../rolls.js";
import { buildIncidentCard, createWorkCardLister } from "../works/shared.js";
import { ACTION_BUTTONS, type ActionCardView, getActionAudience } from "./shared.js";

const BlowFacts = v.object({
  kind: v.literal("blow"),
  id: Id,
  who: v.optional(SeenName),
  weapon: v.optional(v.string()),
  formula: v.optional(v.string()),
  damage: Count,
  target: v.picklist(SEEN_KINDS),
  outcome: v.picklist(BLOW_OUTCOMES),
});
type BlowFacts = v.InferOutput<typeof BlowFacts>;

function buildBlowCard(work: Work, blow: SiegeAction & { type: "blow" }): LazyCard<BlowFacts> {
  const { id, who, weapon, formula, damage, hpLeft } = blow;
  const buildFacts = (viewer: Viewer): BlowFacts => ({
    kind: "blow",
    id,
    ...(who && { who: toSeenName(work.scene, who, viewer) }),
    // A hidden attacker's weapon would say who they are.
    ...((viewer.isGM || !who?.hidden) && { weapon, formula }),
    damage,
    target: findTargetAfter(work, blow, viewer)?.kind ?? "section",
    outcome: getBlowOutcome(blow),
  });
  // Undoing an earlier blow changes what this one left.
  return buildIncidentCard(work, id, () => getActionAudience(work, blow), buildFacts, `${id}:${hpLeft ?? ""}`);
}

function drawBlow(
  { id, who, weapon, formula, damage, target: kind, outcome }: BlowFacts,
  reader: CardReader,
): ActionCardView {
  const { scene, viewer } = reader;
  const seen = scene && findSeenBlow(scene, id, viewer);
  const name = who && reader.nameOf(who);
  const attack = weapon
    ? t("Card.action.attackWith", { name: name ?? "", weapon })
    : t("Card.action.attack", { name: name ?? "" });
  return {
    id,
    icon: getActionIcon("attack"),
    heading: name ? attack : t("Card.action.blow"),
    lines: [
      describeDamageRoll(describeDamage(damage, undefined), formula),
      describeBlow(seen ?? { target: { kind, known: null }, outcome, lost: 0 }),
    ],
    maySetOff: false,
    mayUndo: viewer.isGM && !!seen,
  };
}

export const blowCard: CardType<BlowFacts> = {
  schema: BlowFacts,
  template: "action",
  list: createWorkCardLister((work) =>
    work.actions.flatMap((action) => (action.type === "blow" && !action.source ? buildBlowCard(work, action) : [])),
  ),
  draw: drawBlow,
  buttons: ACTION_BUTTONS,
};
