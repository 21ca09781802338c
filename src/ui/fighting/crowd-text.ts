// This file describes a crowd of tokens in words, by counting those that are alike.
import { formatList, t, tn } from "../../foundry/i18n.js";
import { stripNumber } from "../../foundry/interface/numbering.js";
import { groupBy } from "../../rules/group-by.js";
import type { IdleReason } from "../../storage/volleys.js";

export const formatCounted = (name: string, count: number | string): string => t("Card.blast.several", { count, name });

/** Lists each kind among the names once, with its count, as in "12 × Ork and Nob". */
export function formatCrowd(names: string[]): string {
  const kinds = [...groupBy(names, stripNumber)];
  return formatList(kinds.flatMap(([kind, alike]) => (alike.length > 1 ? formatCounted(kind, alike.length) : alike)));
}

/** Says how many attackers make no attack, for each reason. */
export const describeIdleAttackers = (idle: IdleReason[]): string[] =>
  [...groupBy(idle, (reason) => reason)].map(([reason, { length }]) => tn(`Volley.idle.${reason}`, length));
