// Macros and modules lean on these names, so a release may add to a list but never take from one.
import { describe, expect, test, vi } from "vitest";

import * as commands from "../../../src/commands/all.js";
import { registerSettings } from "../../../src/foundry/settings.js";
import { commandRows, findExample, limits, manual, ruleNames, upkeepCommands } from "./manual.js";
import { PROMISED } from "./promised.js";

// The API opens windows, whose classes extend Foundry's.
vi.stubGlobal("foundry", { applications: { api: { ApplicationV2: Object } } });
const { api } = await import("../../../src/api/api.js");

const missing = (promised, present) => promised.filter((name) => !present.includes(name));

/** With a question mark after each that may be left out. */
const argumentsOf = (name) =>
  Object.entries(commands[name].args.entries).map(([key, { type }]) => (type === "optional" ? `${key}?` : key));

function settingKeys() {
  const register = vi.fn();
  vi.stubGlobal("game", { settings: { register } });
  registerSettings(() => {});
  vi.unstubAllGlobals();
  return register.mock.calls.map(([, key]) => key);
}

describe("nothing that was promised is gone", () => {
  test("from the API", () => expect(missing(PROMISED.api, Object.keys(api))).toEqual([]));
  test("from the rules", () => expect(missing(PROMISED.rules, Object.keys(api.rules))).toEqual([]));
  test("from the settings", () => expect(missing(PROMISED.settings, settingKeys())).toEqual([]));

  test.each(Object.entries(PROMISED.commands))("from %s, which needs no new argument either", (name, text) => {
    const [promised, present] = [text.split(" ").filter(Boolean), argumentsOf(name)];
    const bare = (names) => names.map((one) => one.replace("?", ""));
    const needed = present.filter((one) => !one.endsWith("?"));
    expect([missing(bare(promised), bare(present)), missing(needed, promised)]).toEqual([[], []]);
  });
});

describe("the manual", () => {
  test("lists every command with its arguments", () => {
    const names = Object.keys(commands).filter((name) => !upkeepCommands.includes(name));
    expect(Object.fromEntries(commandRows.map(({ name, args }) => [name, args.toSorted()]))).toEqual(
      Object.fromEntries(names.map((name) => [name, argumentsOf(name).sort()])),
    );
  });

  test("promises no command that is not pinned", () => {
    const names = commandRows.map(({ name }) => name);
    expect(missing(names, Object.keys(PROMISED.commands))).toEqual([]);
  });

  test("describes every name in api.rules, and no other", () => {
    expect(ruleNames.toSorted()).toEqual(Object.keys(api.rules).sort());
  });

  test("gives every limit its true value", () => expect(limits).toEqual(api.rules.LIMITS));

  test("shows the true results in its example of the rules", () => {
    const shown = [];
    const code = findExample("The rules as functions").replace(/^(.*); \/\/ (.*)$/gm, "shown.push([$1, $2]);");
    new Function("game", "shown", code)({ modules: new Map([["dig-in", { api }]]) }, shown);
    expect(shown).toHaveLength(3);
    for (const [result, comment] of shown) expect(result).toBe(comment);
  });

  test("names every call, hook and setting", () => {
    const names = [...Object.keys(api), ...PROMISED.hooks, ...settingKeys()];
    expect(names.filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
  });
});
