// This file tracks which adapter is in use, and so which dice the world rolls and which wording it shows.
import * as v from "valibot";
import { type Key, setWordingSections } from "../foundry/i18n.js";
import { presentSettingsForDice, readSetting } from "../foundry/settings.js";
import { DEFAULT_DICE, type Dice } from "../rules/dice/models.js";
import type { AdapterHost, SystemAdapter } from "./adapter.js";
import { BUILT_IN_ADAPTERS, WORDINGS } from "./built-in.js";
import { runGuarded, setWarningListener } from "./guard.js";
import { AdapterSchema } from "./schemas.js";
import { isAdapterSwitchedOff } from "./switch.js";
import { DEFAULT_WORDING, type Wording } from "./wording.js";

const registeredAdapters = new Map<string, SystemAdapter>();
let active: SystemAdapter | undefined;
let host: AdapterHost | undefined;

/** Returns the adapter for the world's game system, or undefined if that system has none. */
export const findActiveAdapter = (): SystemAdapter | undefined => active;

/**
 * Returns the active adapter, unless it has been switched off. Code that asks who a character is, or which dice are
 * rolled, uses `findActiveAdapter` instead, because those answers are needed even then.
 */
export const findWorkingAdapter = (): SystemAdapter | undefined => (isAdapterSwitchedOff() ? undefined : active);

const getAdapterDice = (): Dice => active?.dice ?? DEFAULT_DICE;

export function getWorldDice(): Dice {
  const chosen = readSetting("dice");
  return chosen === "system" ? getAdapterDice() : chosen;
}

/** Returns the working adapter, but only if the totals on its sheets are for the dice that this world rolls. */
export const findAdapterForSheets = (): SystemAdapter | undefined =>
  getWorldDice() === getAdapterDice() ? findWorkingAdapter() : undefined;

/**
 * Returns the wording that this world uses. An adapter that puts cover into attacks does so in its own system's way, so
 * its wording applies whichever dice are rolled for building.
 */
export function getWorldWording(): Wording {
  const adapterDecides = !!active?.install || !!active?.dice;
  return WORDINGS[adapterDecides ? getAdapterDice() : getWorldDice()] ?? DEFAULT_WORDING;
}

/**
 * Makes the translations and the settings use the world's wording. Call this whenever the result of `getWorldWording`
 * may have changed.
 */
export function applyWorldWording(): void {
  setWordingSections(getWorldWording().sections);
  presentSettingsForDice(getWorldDice());
}

/**
 * Makes an adapter the active one and installs it. An adapter's hooks stay registered after it is replaced or switched
 * off, so each adapter gets its own wrapper around the host, which reports no cover from then on.
 */
function activateAdapter(adapter: SystemAdapter, sharedHost: AdapterHost): void {
  if (adapter === active) return;
  active = adapter;
  applyWorldWording();
  const gatedHost: AdapterHost = {
    ...sharedHost,
    shelterOf: (...args) => (adapter === findWorkingAdapter() ? sharedHost.shelterOf(...args) : null),
    absorb: async (target, hit, attacker) =>
      adapter === findWorkingAdapter() ? sharedHost.absorb(target, hit, attacker) : { ...hit, stopped: 0 },
    attacking(attacker) {
      if (adapter === findWorkingAdapter()) sharedHost.attacking(attacker);
    },
    seesWorks: () => adapter === findWorkingAdapter() && sharedHost.seesWorks(),
  };
  runGuarded("load", () => adapter.install?.(gatedHost));
}

/** Registers the adapter for a game system, replacing any other. Throws a TypeError if its shape is wrong. */
export function registerSystem(adapter: SystemAdapter): void {
  const { issues } = v.safeParse(AdapterSchema, adapter);
  if (issues) throw new TypeError(`Not a system adapter:\n${v.summarize(issues)}`);
  registeredAdapters.set(adapter.id, adapter);
  if (host && adapter.id === game.system.id) activateAdapter(adapter, host);
}

export function startSystem(sharedHost: AdapterHost, warn: (key: Key) => void): void {
  const { id } = game.system;
  setWarningListener(warn);
  host = sharedHost;
  applyWorldWording();
  const adapter = registeredAdapters.get(id) ?? BUILT_IN_ADAPTERS.find((builtIn) => builtIn.id === id);
  if (adapter) activateAdapter(adapter, sharedHost);
}
