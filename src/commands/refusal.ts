import * as v from "valibot";
import { t, type KeyIn, type Params } from "../foundry/i18n.js";
import { RuleError } from "../rules/rule-error.js";

/** Each has its sentence under `Refusal` in the language file. */
export type RefusalCode = KeyIn<"Refusal">;

/** Why a command was not carried out. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: RefusalCode,
    readonly params: Params = {},
  ) {
    super(t(`Refusal.${code}`, params));
  }
}

/** The GM may or may not have carried it out. Sending it again under `id` cannot count twice. */
export class Unanswered extends Refusal {
  constructor(readonly id: string) {
    super("unanswered");
  }
}

export function refuse(code: RefusalCode, params?: Params): never {
  throw new Refusal(code, params);
}

/** For arguments, and for entries too: one that could not be read back would spoil its whole journal. */
export function needSound<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown): Output {
  const parsed = v.safeParse(schema, input, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const field = v.getDotPath(issue) ?? "args";
  return refuse(issue.type === "max_length" ? "too-long" : "bad-argument", { field, limit: String(issue.requirement) });
}

export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof RuleError) return new Refusal(`rules.${error.code}`, error.params);
  console.error(error);
  return new Refusal("failed", { reason: error instanceof Error ? error.message : String(error) });
}
