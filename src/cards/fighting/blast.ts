// A blast has one card, which is a table of whom it caught. Each reader has other rows, so the card is drawn from the
// scene's journal, and its facts only name the blast.
import * as v from "valibot";
import { joinSentences, t } from "../../foundry/i18n.js";
import { getRolledValue } from "../../rules/dice/checks.js";
import { getDiceModel } from "../../rules/dice/models.js";
import { groupBy } from "../../rules/group-by.js";
import { listVictimsNotUndone } from "../../state/fighting/blast-damage.js";
import { isPublicBlast, listBlasts } from "../../state/fighting/blasts.js";
import { getSceneRecord } from "../../state/scene-journal.js";
import { type BlastReport, findBlastReport, type SeenBlastRow } from "../../state/seen/blast-report.js";
import { listVictimAudience } from "../../state/seen/damage-rows.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import { Id } from "../../storage/values.js";
import { isCoverArmour, system } from "../../systems/system.js";
import {
  describeDamage,
  describePenetration,
  describeSave,
  describeScatter,
  findBlastApplyLabel,
} from "../../ui/fighting/damage-text.js";
import { formatTotal } from "../../ui/rolls/dice-text.js";
import { describeBlow } from "../../ui/siege/target-text.js";
import { TRAP_ICONS } from "../../ui/works/work-text.js";
import { buildSceneCardListing, type Card, type CardReader, type CardType, type LazyCard } from "../card-type.js";
import { describeDamageRoll, describeRolls } from "../rolls.js";
import {
  buildDamageTableView,
  DAMAGE_BUTTONS,
  type DamageCardView,
  formatCoverCell,
  listDamageNotes,
  type RowCells,
} from "./damage-table.js";

const BlastFacts = v.object({ kind: v.literal("blast"), id: Id });
type BlastFacts = v.InferOutput<typeof BlastFacts>;

/** The key ends in "all", in "gms", or in the id of a token whose owners are shown the card. */
function getBlastCardKey(blast: StoredBlast): string {
  const [first] = blast.caught;
  const recipient = first?.seenBy === "owners" ? first.who.token : "gms";
  return `${blast.id}-${isPublicBlast(blast) ? "all" : (recipient ?? "")}`;
}

function listBlastCards(scene: Scene): LazyCard<BlastFacts>[] {
  const { latestEntryBySource } = getSceneRecord(scene);
  return listBlasts(scene).flatMap((blast): LazyCard<BlastFacts>[] => {
    const { id, caught } = blast;
    if (listVictimsNotUndone(scene, blast).length === 0 && caught.length > 0 && !blast.trap && !blast.blows?.length)
      return [];
    const key = getBlastCardKey(blast);
    const version = latestEntryBySource.get(id) ?? key;
    const listing = buildSceneCardListing(scene, key);
    const build = (): Card<BlastFacts> => ({
      ...listing,
      audience: isPublicBlast(blast) ? "everyone" : listVictimAudience(scene, caught),
      facts: { kind: "blast", id },
      updateOn: version,
    });
    return [{ ...listing, version, build }];
  });
}

function describeSaveResult({ save }: SeenBlastRow): string[] {
  if (!save) return [];
  if (save === "due") return [t("Card.blast.save.due")];
  const { share, passed, wasRolled } = save;
  if (!wasRolled) return [t("Card.blast.save.notRolled")];
  if (share === 0.5) return [t(passed ? "Card.blast.save.half" : "Card.blast.save.failedHalf")];
  return [t(`Card.blast.save.${({ 0: "none", 1: "full", 2: "double" } as const)[share]}`)];
}

function buildRowCells(row: SeenBlastRow): RowCells {
  const { damage, penetration, save } = row;
  const pierces = isCoverArmour() && damage > 0 && penetration > 0;
  return {
    details: describeSaveResult(row),
    cover: formatCoverCell(row),
    damage: String(damage),
    damageNote: save === "due" ? t("Card.blast.beforeSave") : pierces && t("Card.blast.penetration", { penetration }),
    mayDodge: false,
  };
}

function listSaveRolls(group: SeenBlastRow[]): string[] {
  const rolls = group.flatMap(({ save }) => (typeof save === "object" && save.check ? getRolledValue(save.check) : []));
  return rolls.length > 0 ? [t("Card.blast.save.rolled", { rolls: rolls.join(", ") })] : [];
}

function describeTrap({ trap }: BlastReport, reader: CardReader): string[] {
  if (!trap) return [];
  const sprung = t(`Card.${trap.kind}Sprung`, { name: reader.nameOf(trap.roll.who) });
  return [joinSentences([sprung, ...describeRolls([trap.roll], reader)])];
}

function describeBlast({ damage, penetration, weapon, scattered }: BlastReport): string {
  const formula = weapon?.damage === String(damage) ? undefined : weapon?.damage;
  return joinSentences([
    describeDamageRoll(describeDamage(damage, weapon?.type), formula),
    ...describePenetration(penetration),
    ...(weapon?.save ? [describeSave(weapon.save)] : []),
    ...(scattered === undefined ? [] : [describeScatter(scattered)]),
  ]);
}

/** Says what a heavy weapon did to works. Sections that fared alike share a line. */
const describeBlows = ({ blows }: BlastReport): string[] =>
  [...groupBy(blows, (blow) => describeBlow(blow)).values()].map((alike) => describeBlow(alike[0], alike.length));

function listNotes({ rows, isAppliedToAll }: BlastReport, { viewer }: CardReader): string[] {
  const hasRow = (matches: (row: SeenBlastRow) => boolean): boolean => rows.some(matches);
  const total = formatTotal(getDiceModel(system.dice()).usualTotal);
  return [
    viewer.isGM && rows.length === 0 && t("Card.blast.nobody"),
    ...listDamageNotes(rows, hasRow(({ damage }) => damage > 0) && t("Card.blast.allByHand")),
    hasRow(({ save }) => typeof save === "object" && save.isAssumed) && t("Card.blast.assumed", { total }),
    isAppliedToAll && hasRow(({ save }) => save === "due") && t("Card.blast.appliedAfterSave"),
  ].filter((note) => note !== false);
}

function drawBlast({ id }: BlastFacts, reader: CardReader): DamageCardView | undefined {
  const { scene, viewer } = reader;
  const report = scene && findBlastReport(scene, id, viewer);
  if (!report) return undefined;
  return {
    ...buildDamageTableView(report.rows, reader, buildRowCells, listSaveRolls),
    id,
    icon: report.trap?.kind === "pit" ? TRAP_ICONS.pit : "explosion",
    heading: report.weapon?.name ?? t("Weapon.unnamed"),
    lines: [...describeTrap(report, reader), describeBlast(report)],
    works: describeBlows(report),
    notes: listNotes(report, reader),
    dice: [],
    mayRoll: report.rows.some(({ save, isOwned }) => save === "due" && isOwned),
    apply: viewer.isGM && findBlastApplyLabel(report),
    mayUndoBlast: viewer.isGM,
    mayUndoVolley: false,
  };
}

export const blastCard: CardType<BlastFacts> = {
  schema: BlastFacts,
  template: "damage",
  list: listBlastCards,
  draw: drawBlast,
  buttons: DAMAGE_BUTTONS,
};
