import * as v from "valibot";
import { inTurn, t, type KeyIn, type Params } from "../foundry/i18n.js";
import { hoursText, materialsText } from "../foundry/interface/amounts.js";
import { byMaterial } from "../rules/preparation/stores.js";
import { RuleError } from "../rules/rule-error.js";

/** Each has its sentence under `Refusal` in the language file. */
export type RefusalCode = KeyIn<"Refusal">;

/** Why a command was not carried out. */
export interface Reason {
  code: RefusalCode;
  params: Params;
}

/** Amounts cross the socket as numbers: hours under names that end in "Hours", and materials under their own. */
function inWords(params: Params): Params {
  const hours = Object.entries(params).filter(([name]) => name.endsWith("Hours"));
  return {
    ...params,
    ...Object.fromEntries(hours.map(([name, count]) => [name, hoursText(Number(count))])),
    materials: materialsText(byMaterial((material) => Number(params[material] ?? 0))),
  };
}

function sentenceOf({ code, params }: Reason, because?: Reason): string {
  const sentence = t(`Refusal.${code}`, inWords(params));
  return because ? inTurn([sentence, sentenceOf(because)]) : sentence;
}

/** Why a command was not carried out. It crosses the socket as codes, so that each user reads it in their language. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: RefusalCode,
    readonly params: Params = {},
    readonly because?: Reason,
  ) {
    super(sentenceOf({ code, params }, because));
  }
}

/** The GM may or may not have carried it out. Sending it again under `id` cannot count twice. */
export class Unanswered extends Refusal {
  constructor(readonly id: string) {
    super("unanswered");
  }
}

export function refuse(code: RefusalCode, params?: Params, because?: Reason): never {
  throw new Refusal(code, params, because);
}

/** The limit that a value is past, if that is what is wrong with it. */
export function limitPassed({ type, requirement }: v.BaseIssue<unknown>): Reason | undefined {
  const params = { limit: String(requirement) };
  if (type === "max_value") return { code: "at-most", params };
  return type === "min_value" ? { code: "at-least", params } : undefined;
}

/** For arguments, and for entries too: one that could not be read back would spoil its whole journal. */
export function needSound<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown): Output {
  const parsed = v.safeParse(schema, input, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const field = v.getDotPath(issue) ?? "args";
  if (["max_length", "max_graphemes"].includes(issue.type))
    refuse("too-long", { field, limit: String(issue.requirement) });
  return refuse("bad-argument", { field }, limitPassed(issue));
}

export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof RuleError) return new Refusal(`rules.${error.code}`, error.params);
  console.error(error);
  return new Refusal("failed", { reason: error instanceof Error ? error.message : String(error) });
}
