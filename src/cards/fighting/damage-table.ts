// A blast's card and a volley's share one template, whose table has a row for each token. Identical rows are merged.
import { refuse } from "../../commands/refusal.js";
import { t, tn } from "../../foundry/i18n.js";
import { stripNumber } from "../../foundry/interface/numbering.js";
import { sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import type { SeenBlastRow } from "../../state/seen/blast-report.js";
import type { SeenDamageRow } from "../../state/seen/damage-rows.js";
import { findOwnToken } from "../../state/seen/tokens.js";
import type { SeenName } from "../../storage/card-values.js";
import { canApplyDamage } from "../../systems/sheet-damage.js";
import { isCoverArmour, system } from "../../systems/system.js";
import { formatCounted } from "../../ui/fighting/crowd-text.js";
import { describeAppliedStep } from "../../ui/fighting/damage-text.js";
import { DodgePrompt } from "../../ui/fighting/dodge-prompt.js";
import { submitCommand } from "../../ui/framework/submit-command.js";
import type { CardButtons, CardReader } from "../card-type.js";
import { ROLLS_BUTTON } from "../rolls.js";

/** Each type of card fills these cells of a row. */
export interface RowCells {
  /** These short texts say how the token fared. */
  details: string[];
  cover: string;
  damage: string;
  /** This text qualifies the damage, by its penetration or as that before a save. */
  damageNote: string | false;
  mayDodge: boolean;
}

interface RowView extends RowCells {
  who: string;
  isSecret: boolean;
  /** This text joins the ids of the row's tokens with commas. */
  tokens: string;
  applyLabel: string | false;
  isApplied: boolean;
}

interface DamageTableView {
  coverHeading: string;
  /** The last column, for a button or a tick, is the GM's alone, and is left out if no row has either. */
  hasSheetColumn: boolean;
  rows: RowView[];
}

export interface DamageCardView extends DamageTableView {
  id: string;
  icon: string;
  heading: string;
  /** These lines say what happened, and the `notes` under the table say what is left to do. */
  lines: string[];
  works: string[];
  notes: string[];
  /** These lines list every die, and are folded away. */
  dice: string[];
  mayRoll: boolean;
  apply: string | false;
  mayUndoBlast: boolean;
  mayUndoVolley: boolean;
}

/** Describes the cover in a row: the damage that it stopped or, where cover comes in grades, its grade. */
export function formatCoverCell({ shelter, stopped }: Pick<SeenBlastRow, "shelter" | "stopped">): string {
  const grade = shelter && system.wording().gradeOf?.(shelter).short;
  return (isCoverArmour() ? shelter?.cover && String(stopped) : grade) || t("Card.blast.noCover");
}

function describeSheet({ sheet, applied }: SeenDamageRow): string[] {
  if (applied) return describeAppliedStep(applied);
  return sheet === "byHand" && canApplyDamage() ? [t("Card.blast.byHand")] : [];
}

/** Names one or more tokens of a kind, as in "3 × Ork". */
export function nameGroup(name: SeenName, count: number, isOwned: boolean, { nameOf }: CardReader): string {
  if (count === 1) return nameOf(name);
  if (name.name === null && !isOwned) return tn(`AliasCounted.${name.alias}`, count);
  return formatCounted(stripNumber(nameOf(name)), count);
}

/** `describeGroup` adds what differs between the tokens of a merged row, such as their dice. */
export function buildDamageTableView<Row extends SeenDamageRow>(
  rows: Row[],
  reader: CardReader,
  buildCells: (row: Row) => RowCells,
  describeGroup: (group: Row[]) => string[] = () => [],
): DamageTableView {
  const identify = (row: Row): string =>
    JSON.stringify([
      stripNumber(reader.nameOf(row.name)),
      row.sheet,
      row.isSecret,
      describeSheet(row),
      buildCells(row),
    ]);
  const views = [...groupBy(rows, identify).values()].map((group): RowView => {
    const [first] = group;
    const cells = buildCells(first);
    const who = nameGroup(first.name, group.length, first.isOwned, reader);
    return {
      ...cells,
      who,
      isSecret: first.isSecret,
      details: [...describeGroup(group), ...cells.details, ...describeSheet(first)],
      tokens: group.map(({ name }) => name.token).join(),
      applyLabel: first.sheet === "unapplied" && t("Card.blast.applyRow", { who }),
      isApplied: first.sheet === "applied",
    };
  });
  return {
    coverHeading: t("Card.blast.coverHeading"),
    hasSheetColumn: reader.viewer.isGM && views.some(({ applyLabel, isApplied }) => applyLabel || isApplied),
    rows: views,
  };
}

/** Lists the notes on wear, and on damage that has to be entered by hand. */
export function listDamageNotes(rows: (SeenDamageRow & { wear: number })[], allByHand: string | false): string[] {
  const wear = sum(rows.map((row) => row.wear));
  const someByHand = rows.some(({ sheet }) => sheet === "byHand") && t("Card.blast.someByHand");
  return [wear > 0 && t("Card.blast.wear", { wear }), canApplyDamage() ? someByHand : allByHand].filter(
    (note) => note !== false,
  );
}

export const DAMAGE_BUTTONS: CardButtons<"rolls" | "apply" | "applyRow" | "dodge" | "undoBlast" | "undoVolley"> = {
  ...ROLLS_BUTTON,
  apply: ({ scene, id = "" }) => submitCommand(scene, "applyDamage", { source: id }),
  applyRow({ scene, id = "" }) {
    const [source = "", ...tokens] = id.split(",");
    return submitCommand(scene, "applyDamage", { source, tokens });
  },
  // The first token of a merged row rolls, and then has a row of its own.
  async dodge({ scene, id = "" }) {
    const [volley = "", token = ""] = id.split(",");
    const prompt = await new DodgePrompt(scene, volley, findOwnToken(scene, token) ?? refuse("no-token")).show();
    return prompt.host ?? refuse("nothing-to-dodge");
  },
  undoBlast: ({ scene, id = "" }) => submitCommand(scene, "undoBlast", { blast: id }),
  undoVolley: ({ scene, id = "" }) => submitCommand(scene, "undoVolley", { volley: id }),
};
