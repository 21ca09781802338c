// Which adapter is in use, and with it which dice are rolled and how things are worded.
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

/** Undefined in a system that has none. */
export const activeAdapter = (): SystemAdapter | undefined => active;

/** The adapter, unless it has been switched off. Who is who, and which dice are rolled, are asked of it even then. */
export const workingAdapter = (): SystemAdapter | undefined => (isSwitchedOff() ? undefined : active);

const adaptersDice = (): Dice => active?.dice ?? USUAL_DICE;

export function worldDice(): Dice {
  const chosen = setting("dice");
  return chosen === "system" ? adaptersDice() : chosen;
}

/** The adapter, where its sheets' figures are for the dice that this world rolls. */
export const adapterForSheets = (): SystemAdapter | undefined =>
  worldDice() === adaptersDice() ? workingAdapter() : undefined;

/** An adapter that puts cover into attacks does so in its own system's way, whichever dice are rolled for building. */
export function worldWording(): Wording {
  const adapterDecides = !!active?.install || !!active?.dice;
  return WORDINGS[adapterDecides ? adaptersDice() : worldDice()] ?? USUAL_WORDING;
}

/** To be called whenever `worldWording` may have another answer. */
export function followWording(): void {
  rewordAs(worldWording().section);
}

/** The hooks of an adapter that was replaced or switched off stay in place, so from then on it is told of no cover. */
function activate(adapter: SystemAdapter, lent: AdapterHost): void {
  if (adapter === active) return;
  active = adapter;
  followWording();
  const own: AdapterHost = {
    ...lent,
    shelterOf: (...args) => (adapter === workingAdapter() ? lent.shelterOf(...args) : null),
    absorb: async (target, hit, attacker) =>
      adapter === workingAdapter() ? lent.absorb(target, hit, attacker) : { ...hit, stopped: 0 },
    attacking(attacker) {
      if (adapter === workingAdapter()) lent.attacking(attacker);
    },
    seesWorks: () => adapter === workingAdapter() && lent.seesWorks(),
  };
  guarded("load", () => adapter.install?.(own));
}

/** Adds the adapter for a game system, in place of any other. Throws if it is not shaped like one. */
export function registerSystem(adapter: SystemAdapter): void {
  const { issues } = v.safeParse(Adapter, adapter);
  if (issues) throw new TypeError(`Not a system adapter:\n${v.summarize(issues)}`);
  registered.set(adapter.id, adapter);
  if (host && adapter.id === game.system.id) activate(adapter, host);
}

export function startSystem(lent: AdapterHost, warn: (key: Key) => void): void {
  const { id } = game.system;
  warnThrough(warn);
  host = lent;
  followWording();
  const adapter = registered.get(id) ?? ADAPTERS.find((builtIn) => builtIn.id === id);
  if (adapter) activate(adapter, lent);
}
