// A volley has one card. As with a blast, the card is drawn from the scene's journal, and its facts only name the
// volley.
import * as v from "valibot";
import { formatList, joinSentences, t, tn } from "../../foundry/i18n.js";
import { stripNumber } from "../../foundry/interface/numbering.js";
import { sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { getVolleyBlowId } from "../../state/fighting/copied-entries.js";
import { isPublicVolley, listVolleys } from "../../state/fighting/volleys.js";
import { getSceneRecord } from "../../state/scene-journal.js";
import { listVictimAudience } from "../../state/seen/damage-rows.js";
import {
  findVolleyReport,
  type SeenAttack,
  type SeenDice,
  type SeenVolleyRow,
  type VolleyReport,
} from "../../state/seen/volley-report.js";
import { findAction } from "../../state/siege/actions.js";
import { Id } from "../../storage/values.js";
import { isCoverArmour } from "../../systems/system.js";
import { getAttackRule } from "../../systems/volleys.js";
import { describeIdleAttackers } from "../../ui/fighting/crowd-text.js";
import { describeDamage, describePenetration, findApplyLabel } from "../../ui/fighting/damage-text.js";
import { describeBlow } from "../../ui/siege/target-text.js";
import { buildSceneCardListing, type Card, type CardReader, type CardType, type LazyCard } from "../card-type.js";
import { describeRolls } from "../rolls.js";
import {
  buildDamageTableView,
  DAMAGE_BUTTONS,
  type DamageCardView,
  formatCoverCell,
  listDamageNotes,
  nameGroup,
  type RowCells,
} from "./damage-table.js";

const VolleyFacts = v.object({ kind: v.literal("volley"), id: Id });
type VolleyFacts = v.InferOutput<typeof VolleyFacts>;

function listVolleyCards(scene: Scene): LazyCard<VolleyFacts>[] {
  const { latestEntryBySource } = getSceneRecord(scene);
  return listVolleys(scene).map((volley) => {
    const { id, targets, section } = volley;
    // The blow on a section reaches its work a moment after the volley is stored.
    const version = section
      ? String(findAction(scene, getVolleyBlowId(volley))?.action.hpLeft)
      : (latestEntryBySource.get(id) ?? id);
    const listing = buildSceneCardListing(scene, id);
    const build = (): Card<VolleyFacts> => ({
      ...listing,
      audience: isPublicVolley(volley) ? "everyone" : listVictimAudience(scene, targets),
      facts: { kind: "volley", id },
      updateOn: version,
    });
    return { ...listing, version, build };
  });
}

function describeDodge({ dodge }: SeenVolleyRow): string[] {
  return dodge ? [t(`Card.volley.${dodge.skill}.${dodge.succeeded ? "succeeded" : "failed"}`)] : [];
}

/** Each hit is listed, because a sheet's armour counts against each. */
function describeHits({ hits }: SeenVolleyRow): string[] {
  const texts = hits.map(({ damage, penetration, location, type, parts = [{ damage, type }] }) => {
    const hit = getAttackRule().getLocation
      ? t("Card.volley.toLocation", { damage, location: t(`Location.${location}`) })
      : formatList(parts.map((part) => describeDamage(part.damage, part.type)));
    if (describePenetration(penetration).length === 0) return hit;
    return t(isCoverArmour() ? "Card.volley.withPenetration" : "Card.volley.armourPiercing", { hit, penetration });
  });
  return texts.length > 0 ? [t("Card.volley.getsThrough", { hits: texts.join("; ") })] : [];
}

const buildRowCells = (row: SeenVolleyRow): RowCells => ({
  details: [tn("Card.volley.hits", row.shotCount, { hits: row.hitCount }), ...describeDodge(row), ...describeHits(row)],
  cover: formatCoverCell(row),
  damage: String(sum(row.hits.map(({ damage }) => damage))),
  damageNote: false,
  mayDodge: row.dodgeSkills.length > 0,
});

/** Says who attacked, with one line for each kind of attacker and weapon. */
function describeAttackers({ attacks }: VolleyReport, reader: CardReader): string[] {
  const kinds = groupBy(attacks, ({ attacker, weapon }) => [stripNumber(reader.nameOf(attacker)), weapon].join());
  return [...kinds.values()].map((alike) => {
    const [{ attacker, weapon }] = alike;
    const who = nameGroup(attacker, alike.length, reader.viewer.isGM, reader);
    return weapon ? t("Card.volley.byWith", { who, weapon }) : t("Card.volley.by", { who });
  });
}

function formatDice({ dice, figures }: SeenDice): string {
  const shown = dice.join(", ");
  if (!figures) return shown;
  return shown && shown !== String(figures.total)
    ? t("Card.volley.dice.formula", { ...figures, dice: shown })
    : String(figures.total);
}

function describeDice({ attacker, shot, damageDice }: SeenAttack, { nameOf }: CardReader): string {
  const damage = damageDice.map(formatDice).filter(Boolean).join("; ");
  const damageLine = damage ? [t("Card.volley.dice.damage", { dice: damage })] : [];
  if (!shot) return joinSentences([t("Card.volley.dice.onSection", { name: nameOf(attacker) }), ...damageLine]);

  const { target, roll, goal, outcome, isTurned } = shot;
  const line = t("Card.volley.dice.shot", {
    name: nameOf(attacker),
    target: nameOf(target, "AliasWithin"),
    roll: goal === undefined ? formatDice(roll) : t("Card.volley.dice.against", { roll: formatDice(roll), goal }),
    outcome: t(`Card.volley.outcome.${isTurned ? "turned" : outcome}`),
  });
  return joinSentences([line, ...damageLine]);
}

function listDice({ attacks, rows, showsDice }: VolleyReport, reader: CardReader): string[] {
  const dodges = rows.flatMap(({ name, dodge }) =>
    dodge?.check ? { who: name, skill: dodge.skill, check: dodge.check, seenBy: "all" as const } : [],
  );
  return [
    ...(showsDice ? attacks.map((attack) => describeDice(attack, reader)) : []),
    ...describeRolls(dodges, reader),
  ];
}

function drawVolley({ id }: VolleyFacts, reader: CardReader): DamageCardView | undefined {
  const { scene, viewer } = reader;
  const report = scene && findVolleyReport(scene, id, viewer);
  if (!report) return undefined;
  const { attacks, rows, section, idle } = report;
  const turnedCount = sum(rows.map((row) => row.turnedCount));
  return {
    ...buildDamageTableView(rows, reader, buildRowCells),
    id,
    icon: "arrows-to-dot",
    heading: attacks.length > 0 ? tn("Card.volley.heading", attacks.length) : t("Navigation.page.volley"),
    lines: describeAttackers(report, reader),
    works: section ? [describeBlow(section)] : [],
    notes: [
      ...(turnedCount > 0 ? [tn("Card.volley.turned", turnedCount)] : []),
      ...listDamageNotes(
        rows,
        rows.some(({ hits, isOwned }) => isOwned && hits.length > 0) && t("Card.volley.allByHand"),
      ),
      ...describeIdleAttackers(idle),
    ],
    dice: listDice(report, reader),
    mayRoll: false,
    apply: viewer.isGM && findApplyLabel(rows),
    mayUndoBlast: false,
    mayUndoVolley: viewer.isGM,
  };
}

export const volleyCard: CardType<VolleyFacts> = {
  schema: VolleyFacts,
  template: "damage",
  list: listVolleyCards,
  draw: drawVolley,
  buttons: DAMAGE_BUTTONS,
};
