// This file defines what a command consists of. Each command is one value, which is listed in all.ts.
import * as v from "valibot";
import { isRecord } from "../rules/checked/input.js";
import { Id } from "../storage/values.js";
import { refuse, requireValidInput } from "./refusal.js";

/** A command runs with its own id, its sender as the server identifies them, and the scene that it concerns. */
export interface CommandContext {
  id: string;
  user: User;
  scene: Scene;
  /** This is true if the command repeats a failed attempt with its re-roll. */
  isReroll?: boolean;
}

/** The transport runs every command through this interface, with arguments that have not been validated yet. */
interface Command<Input> {
  /** The schema gives `send` the type of the arguments. */
  args: v.GenericSchema<Input, unknown>;
  overrulable: boolean;
  /** Checks the sender and the arguments, and then carries the command out. */
  run(context: CommandContext, input: unknown): Promise<void>;
  /** Returns the id of what the command creates, if that differs from the command's own id. */
  findCreatedId(input: unknown): string | undefined;
}

interface CommandDefinition<Entries extends v.ObjectEntries> {
  /**
   * This says who may send the command. A command that anyone may send must check for itself what its sender owns and
   * knows.
   */
  sender: "gm" | "anyone";
  args: Entries;
  /**
   * When this is true and the deadline or the stores cause a refusal, a GM is offered the chance to send the command
   * again with `overrule: true`.
   */
  overrulable?: boolean;
  /** Set this if the id of what the command creates is derived from one argument, and not from the command's id. */
  makes?: { from: keyof Entries & string; id(argument: string): string };
  run(context: CommandContext, args: v.InferOutput<v.ObjectSchema<Entries, undefined>>): Promise<void>;
}

/**
 * Defines a command. The result checks the sender and validates the arguments before it calls the definition's `run`.
 */
export function command<Entries extends v.ObjectEntries>(
  definition: CommandDefinition<Entries>,
): Command<v.InferInput<v.ObjectSchema<Entries, undefined>>> {
  const { sender, overrulable = false, makes } = definition;
  const args = v.object(definition.args);
  return {
    args,
    overrulable,
    run(context, input) {
      if (sender === "gm") checkSenderIsGm(context);
      return definition.run(context, requireValidInput(args, input));
    },
    findCreatedId(input) {
      const argument = makes && isRecord(input) ? input[makes.from] : undefined;
      return v.is(Id, argument) ? makes?.id(argument) : undefined;
    },
  };
}

export function checkSenderIsGm({ user }: CommandContext): void {
  if (!user.isGM) refuse("gm-only");
}
