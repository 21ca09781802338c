import * as v from "valibot";
import { joinSentences, type KeyIn, type Params, t } from "../foundry/i18n.js";
import { formatHours, formatMaterials } from "../foundry/interface/amounts.js";
import { getErrorMessage } from "../rules/error-message.js";
import { RuleError } from "../rules/rule-error.js";
import { buildMaterials } from "../rules/works/materials.js";

/** Each refusal code has a message under `Refusal` in the language file. */
export type RefusalCode = KeyIn<"Refusal">;

/** A reason says why a command was not carried out, as a message code and that message's parameters. */
export interface RefusalReason {
  code: RefusalCode;
  params: Params;
}

/**
 * Formats the amounts among a refusal's parameters as text. Amounts cross the socket as numbers: hours under names that
 * end in "Hours", and each material under its own name.
 */
function formatAmountParams(params: Params): Params {
  const hours = Object.entries(params).filter(([name]) => name.endsWith("Hours"));
  return {
    ...params,
    ...Object.fromEntries(hours.map(([name, count]) => [name, formatHours(Number(count))])),
    materials: formatMaterials(buildMaterials(Object.keys(params), (material) => Number(params[material]))),
  };
}

/** A refusal may quote what the user gave, which can be of any length. It quotes at most this many characters. */
const MAX_QUOTED_LENGTH = 300;

function shortenParams(params: Params): Params {
  const shorten = (value: string | number): string | number =>
    typeof value === "string" && value.length > MAX_QUOTED_LENGTH ? `${value.slice(0, MAX_QUOTED_LENGTH)}…` : value;
  return Object.fromEntries(Object.entries(params).map(([name, value]) => [name, shorten(value)]));
}

function describeRefusal({ code, params }: RefusalReason, because?: RefusalReason): string {
  const sentence = t(`Refusal.${code}`, formatAmountParams(shortenParams(params)));
  return because ? joinSentences([sentence, describeRefusal(because)]) : sentence;
}

/**
 * A refusal is the error thrown when a command is not carried out. A refusal crosses the socket as codes, so that each
 * user reads the message in their own language.
 */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: RefusalCode,
    readonly params: Params = {},
    readonly because?: RefusalReason,
  ) {
    super(describeRefusal({ code, params }, because));
  }
}

/**
 * This refusal means that no conclusive answer came, so the GM's client may or may not have carried out the command.
 * Sending the command again under `id` is safe, because one id never counts twice.
 */
export class Unanswered extends Refusal {
  constructor(readonly id: string) {
    super("unanswered");
  }
}

export function refuse(code: RefusalCode, params?: Params, because?: RefusalReason): never {
  throw new Refusal(code, params, because);
}

/** Throws the refusal that one of the `whyNot` functions has returned, if it returned one. */
export function throwIfRefused(refusal: Refusal | null): void {
  if (refusal) throw refusal;
}

/** Returns a reason that says what is allowed, if the validation issue is a value outside its range or its list. */
export function findAllowedValues({ type, requirement, expected }: v.BaseIssue<unknown>): RefusalReason | undefined {
  if (type === "picklist")
    return { code: "one-of", params: { values: (expected ?? "").replace(/[()"]/g, "").replaceAll(" | ", ", ") } };
  const params = { limit: String(requirement) };
  if (type === "max_value") return { code: "at-most", params };
  return type === "min_value" ? { code: "at-least", params } : undefined;
}

/**
 * Validates `input` against a schema and returns the output, or refuses. Journal entries are validated as well as
 * arguments, because one entry that could not be read back would make its whole journal unreadable.
 */
export function requireValidInput<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown): Output {
  const parsed = v.safeParse(schema, input, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const field = v.getDotPath(issue) ?? "args";
  if (["max_length", "max_graphemes"].includes(issue.type))
    refuse("too-long", { field, limit: String(issue.requirement) });
  return refuse("bad-argument", { field }, findAllowedValues(issue));
}

export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof RuleError) return new Refusal(`rules.${error.code}`, error.params);
  console.error(error);
  return new Refusal("failed", { reason: getErrorMessage(error) });
}
