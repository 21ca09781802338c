// These helpers find what is wrong with one field of an entry for the library.
import * as v from "valibot";
import { LIMITS } from "../../rules/limits.js";
import { RuleError } from "../../rules/rule-error.js";
import { Name } from "../arguments.js";
import { Refusal, type RefusalReason, toRefusal } from "../refusal.js";

export interface Fault {
  field: string;
  because?: RefusalReason;
}

/**
 * Runs a check from the current rules, and returns its error as a fault. If `field` is omitted, the fault names the
 * field that the error names.
 */
export function findRuleFault(check: () => unknown, field?: string): Fault | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (!(error instanceof RuleError || error instanceof Refusal)) throw error;
    const { code, params } = toRefusal(error);
    return { field: field ?? String(params.field), because: { code, params } };
  }
}

export const findNameFault = (name: string, field = "name"): Fault | undefined =>
  v.is(Name, name)
    ? undefined
    : { field, because: { code: "too-long", params: { field: "name", limit: LIMITS.name } } };

export const findCountFault = ({ length }: unknown[], max: number, field: string): Fault | undefined =>
  length > max ? { field, because: { code: "rules.too-many", params: { field, max } } } : undefined;

/** Returns the first fault of any item in a list, with the item's place put before the name of the field. */
export function findItemFault<Item>(
  items: Item[],
  field: string,
  findFault: (item: Item) => Fault | undefined,
): Fault | undefined {
  for (const [index, item] of items.entries()) {
    const fault = findFault(item);
    if (fault) return { ...fault, field: `${field}.${index}.${fault.field}` };
  }
  return undefined;
}
