// This file tracks which adapter is in use, and so which dice the world rolls and which wording it shows.
import * as v from "valibot";
import { rewordAs, type Key } from "../foundry/i18n.js";
import { setting } from "../foundry/settings.js";
import { USUAL_DICE, type Dice } from "../rules/dice/models.js";
import type { AdapterHost, SystemAdapter } from "./adapter.js";
import { ADAPTERS, WORDINGS } from "./built-in.js";
import { guarded, warnThrough } from "./guard.js";
import { Adapter } from "./shapes.js";
import { isSwitchedOff } from "./switch.js";
import { USUAL_WORDING, type Wording } from "./wording.js";

const registered = new Map<string, SystemAdapter>();
let active: SystemAdapter | undefined;
let host: AdapterHost | undefined;

/** Returns the adapter for the world's game system, or undefined if that system has none. */
export const activeAdapter = (): SystemAdapter | undefined => active;

/**
 * Returns the active adapter, unless it has been switched off. Code that asks who a character is, or which dice are
 * rolled, uses `activeAdapter` instead, because those answers are needed even then.
 */
export const workingAdapter = (): SystemAdapter | undefined => (isSwitchedOff() ? undefined : active);

const adaptersDice = (): Dice => active?.dice ?? USUAL_DICE;

export function worldDice(): Dice {
  const chosen = setting("dice");
  return chosen === "system" ? adaptersDice() : chosen;
}

/** Returns the working adapter, but only if the totals on its sheets are for the dice that this world rolls. */
export const adapterForSheets = (): SystemAdapter | undefined =>
  worldDice() === adaptersDice() ? workingAdapter() : undefined;

/**
 * Returns the wording that this world uses. An adapter that puts cover into attacks does so in its own system's way, so
 * its wording applies whichever dice are rolled for building.
 */
export function worldWording(): Wording {
  const adapterDecides = !!active?.install || !!active?.dice;
  return WORDINGS[adapterDecides ? adaptersDice() : worldDice()] ?? USUAL_WORDING;
}

/** Makes the translations use the world's wording. Call this whenever the result of `worldWording` may have changed. */
export function followWording(): void {
  rewordAs(worldWording().section);
}

/**
 * Makes an adapter the active one and installs it. An adapter's hooks stay registered after it is replaced or switched
 * off, so each adapter gets its own wrapper around the host, which reports no cover from then on.
 */
function activate(adapter: SystemAdapter, sharedHost: AdapterHost): void {
  if (adapter === active) return;
  active = adapter;
  followWording();
  const gatedHost: AdapterHost = {
    ...sharedHost,
    shelterOf: (...args) => (adapter === workingAdapter() ? sharedHost.shelterOf(...args) : null),
    absorb: async (target, hit, attacker) =>
      adapter === workingAdapter() ? sharedHost.absorb(target, hit, attacker) : { ...hit, stopped: 0 },
    attacking(attacker) {
      if (adapter === workingAdapter()) sharedHost.attacking(attacker);
    },
    seesWorks: () => adapter === workingAdapter() && sharedHost.seesWorks(),
  };
  guarded("load", () => adapter.install?.(gatedHost));
}

/** Registers the adapter for a game system, replacing any other. Throws a TypeError if its shape is wrong. */
export function registerSystem(adapter: SystemAdapter): void {
  const { issues } = v.safeParse(Adapter, adapter);
  if (issues) throw new TypeError(`Not a system adapter:\n${v.summarize(issues)}`);
  registered.set(adapter.id, adapter);
  if (host && adapter.id === game.system.id) activate(adapter, host);
}

export function startSystem(sharedHost: AdapterHost, warn: (key: Key) => void): void {
  const { id } = game.system;
  warnThrough(warn);
  host = sharedHost;
  followWording();
  const adapter = registered.get(id) ?? ADAPTERS.find((builtIn) => builtIn.id === id);
  if (adapter) activate(adapter, sharedHost);
}
