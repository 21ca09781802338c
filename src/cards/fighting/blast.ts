// A blast has one card, which is a table of whom it caught. Each reader has other rows, so the card is drawn from the
// scene's journal, and its facts only name the blast.
import * as v from "valibot";
import { type Audience, listGmsAndOwners } from "../../foundry/audience.js";
import { joinSentences, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { listTokensById } from "../../foundry/tokens.js";
import { sum } from "../../rules/arithmetic.js";
import { getDiceModel } from "../../rules/dice/models.js";
import { groupBy } from "../../rules/group-by.js";
import { listVictimsNotUndone } from "../../state/fighting/blast-damage.js";
import { isPublicBlast, listBlasts } from "../../state/fighting/blasts.js";
import { getSceneRecord } from "../../state/scene-journal.js";
import { type BlastReport, findBlastReport, type SeenBlastRow } from "../../state/seen/blast-report.js";
import type { StoredBlast } from "../../storage/scene-record.js";
import { Id } from "../../storage/values.js";
import { canApplyDamage } from "../../systems/sheet-damage.js";
import { system } from "../../systems/system.js";
import {
  describeDamage,
  describePenetration,
  describeSave,
  describeScatter,
  findApplyLabel,
} from "../../ui/fighting/damage-text.js";
import { submitCommand } from "../../ui/framework/submit-command.js";
import { formatTotal } from "../../ui/rolls/dice-text.js";
import { describeBlow } from "../../ui/siege/target-text.js";
import { TRAP_ICONS } from "../../ui/works/work-text.js";
import { type Card, type CardReader, type CardType, getSceneCardGroup, type LazyCard } from "../card-type.js";
import { describeRolls, ROLLS_BUTTON } from "../rolls.js";
import { type BlastTableView, buildBlastTableView } from "./blast-table.js";

const BlastFacts = v.object({ kind: v.literal("blast"), id: Id });
type BlastFacts = v.InferOutput<typeof BlastFacts>;

function getBlastAudience(scene: Scene, blast: StoredBlast): Audience {
  const seenByOwners = blast.caught.flatMap(({ seenBy, who }) => (seenBy === "owners" && who.token) || []);
  return isPublicBlast(blast) ? "everyone" : listGmsAndOwners(listTokensById(scene, seenByOwners));
}

/** The key ends in "all", in "gms", or in the id of a token whose owners are shown the card. */
function getBlastCardKey(blast: StoredBlast): string {
  const [first] = blast.caught;
  const recipient = first?.seenBy === "owners" ? first.who.token : "gms";
  return `${blast.id}-${isPublicBlast(blast) ? "all" : (recipient ?? "")}`;
}

function listBlastCards(scene: Scene): LazyCard<BlastFacts>[] {
  const { latestEntryByBlast } = getSceneRecord(scene);
  return listBlasts(scene).flatMap((blast): LazyCard<BlastFacts>[] => {
    const { id, caught } = blast;
    if (listVictimsNotUndone(scene, blast).length === 0 && caught.length > 0 && !blast.trap && !blast.blows?.length)
      return [];
    const key = getBlastCardKey(blast);
    const version = latestEntryByBlast.get(id) ?? key;
    const listing = {
      subject: idOf(scene),
      within: getSceneCardGroup(scene),
      key,
      open: false,
    } as const;
    const build = (): Card<BlastFacts> => ({
      ...listing,
      audience: getBlastAudience(scene, blast),
      facts: { kind: "blast", id },
      updateOn: version,
    });
    return [{ ...listing, version, build }];
  });
}

interface BlastCardView extends BlastTableView {
  id: string;
  icon: string;
  heading: string;
  /** These lines say what went off, and the `notes` under the table say what is left to do. */
  lines: string[];
  works: string[];
  notes: string[];
  mayRoll: boolean;
  apply: string | false;
  mayUndo: boolean;
}

function describeTrap({ trap }: BlastReport, reader: CardReader): string[] {
  if (!trap) return [];
  const sprung = t(`Card.${trap.kind}Sprung`, { name: reader.nameOf(trap.roll.who) });
  return [joinSentences([sprung, ...describeRolls([trap.roll], reader)])];
}

function describeBlast({ damage, penetration, weapon, scattered }: BlastReport): string {
  const amount = describeDamage(damage, weapon?.type);
  const isRolled = !!weapon && weapon.damage !== String(damage);
  return joinSentences([
    isRolled
      ? t("Card.blast.rolled", { damage: amount, formula: weapon.damage })
      : t("Card.blast.fixed", { damage: amount }),
    ...describePenetration(penetration),
    ...(weapon?.save ? [describeSave(weapon.save)] : []),
    ...(scattered === undefined ? [] : [describeScatter(scattered)]),
  ]);
}

/** Says what a heavy weapon did to works. Sections that fared alike share a line. */
const describeBlows = ({ blows }: BlastReport): string[] =>
  [...groupBy(blows, (blow) => describeBlow(blow)).values()].flatMap((alike) =>
    alike.slice(0, 1).map((blow) => describeBlow(blow, alike.length)),
  );

function listNotes({ rows, isAppliedToAll }: BlastReport, { viewer }: CardReader): string[] {
  const wear = sum(rows.map((row) => row.wear));
  const hasRow = (matches: (row: SeenBlastRow) => boolean): boolean => rows.some(matches);
  const total = formatTotal(getDiceModel(system.dice()).usualTotal);
  return [
    viewer.isGM && rows.length === 0 && t("Card.blast.nobody"),
    wear > 0 && t("Card.blast.wear", { wear }),
    hasRow(({ save }) => typeof save === "object" && save.isAssumed) && t("Card.blast.assumed", { total }),
    isAppliedToAll && hasRow(({ save }) => save === "due") && t("Card.blast.appliedAfterSave"),
    (canApplyDamage() ? hasRow(({ sheet }) => sheet === "byHand") : hasRow(({ damage }) => damage > 0)) &&
      t(canApplyDamage() ? "Card.blast.someByHand" : "Card.blast.allByHand"),
  ].filter((note) => note !== false);
}

function drawBlast({ id }: BlastFacts, reader: CardReader): BlastCardView | undefined {
  const { scene, viewer } = reader;
  const report = scene && findBlastReport(scene, id, viewer);
  if (!report) return undefined;
  return {
    ...buildBlastTableView(report, reader),
    id,
    icon: report.trap?.kind === "pit" ? TRAP_ICONS.pit : "explosion",
    heading: report.weapon?.name ?? t("Weapon.unnamed"),
    lines: [...describeTrap(report, reader), describeBlast(report)],
    works: describeBlows(report),
    notes: listNotes(report, reader),
    mayRoll: report.rows.some(({ save, isOwned }) => save === "due" && isOwned),
    apply: viewer.isGM && findApplyLabel(report),
    mayUndo: viewer.isGM,
  };
}

export const blastCard: CardType<BlastFacts> = {
  schema: BlastFacts,
  template: "blast",
  list: listBlastCards,
  draw: drawBlast,
  buttons: {
    ...ROLLS_BUTTON,
    apply: ({ scene, id = "" }) => submitCommand(scene, "applyDamage", { source: id }),
    applyRow({ scene, id = "" }) {
      const [source = "", ...tokens] = id.split(",");
      return submitCommand(scene, "applyDamage", { source, tokens });
    },
    undoBlast: ({ scene, id = "" }) => submitCommand(scene, "undoBlast", { blast: id }),
  },
};
