import { USUAL_DC } from "../rules/dice/d20.js";
import { type Counting, COUNTINGS } from "../rules/dice/model.js";
import { DICE, type Dice } from "../rules/dice/models.js";
import { DEFAULTS, type Rulings } from "../rules/rulings.js";
import { fullKey } from "./i18n.js";
import { MODULE_ID } from "./module.js";

export interface Settings extends Rulings {
  dice: Dice | "system";
  dc: number;
  counting: Counting | "system";
  furtherShifts: boolean;
  systemRolls: boolean;
}

const RULING_RANGES: Record<keyof Rulings, { max: number; step: number }> = {
  comradeBonus: { max: 60, step: 5 },
  sandbagCover: { max: 16, step: 1 },
  wearPerHit: { max: 10, step: 1 },
  ablativeHits: { max: 10, step: 1 },
};

const buildSettingLabels = (key: keyof Settings): { name: string; hint: string } => ({
  name: fullKey(`Setting.${key}.name`),
  hint: fullKey(`Setting.${key}.hint`),
});

export function registerSettings(onChange: () => void): void {
  const shared = { scope: "world", config: true, onChange } as const;
  game.settings.register(MODULE_ID, "dice", {
    ...buildSettingLabels("dice"),
    ...shared,
    type: String,
    choices: Object.fromEntries((["system", ...DICE] as const).map((id) => [id, fullKey(`Setting.dice.${id}`)])),
    default: "system",
  });
  game.settings.register(MODULE_ID, "dc", {
    ...buildSettingLabels("dc"),
    ...shared,
    type: Number,
    range: { min: 5, max: 30, step: 1 },
    default: USUAL_DC,
  });
  game.settings.register(MODULE_ID, "counting", {
    ...buildSettingLabels("counting"),
    ...shared,
    type: String,
    choices: Object.fromEntries((["system", ...COUNTINGS] as const).map((id) => [id, fullKey(`Counting.${id}`)])),
    default: "system",
  });
  for (const key of Object.keys(RULING_RANGES) as (keyof Rulings)[]) {
    const range = { min: 0, ...RULING_RANGES[key] };
    game.settings.register(MODULE_ID, key, {
      ...buildSettingLabels(key),
      ...shared,
      type: Number,
      range,
      default: DEFAULTS[key],
    });
  }
  game.settings.register(MODULE_ID, "furtherShifts", {
    ...buildSettingLabels("furtherShifts"),
    ...shared,
    type: Boolean,
    default: false,
  });
  game.settings.register(MODULE_ID, "systemRolls", {
    ...buildSettingLabels("systemRolls"),
    scope: "client",
    config: true,
    type: Boolean,
    default: false,
  });
  game.settings.register(MODULE_ID, "adapterFailedIn", { ...shared, config: false, type: String, default: "" });
  game.settings.register(MODULE_ID, "library", { ...shared, config: false, type: String, default: "" });
  game.settings.register(MODULE_ID, "carriedOver", { scope: "world", config: false, type: Boolean, default: false });
  game.settings.register(MODULE_ID, "positions", { scope: "client", config: false, default: {} });
}

export function readSetting<K extends keyof Settings>(key: K): Settings[K] {
  return game.settings.get<typeof MODULE_ID, keyof Settings>(MODULE_ID, key) as Settings[K];
}

/** Returns the rulings that are world settings, in the shape that the rules expect. */
export const readRulings = (): Rulings => ({
  comradeBonus: readSetting("comradeBonus"),
  sandbagCover: readSetting("sandbagCover"),
  wearPerHit: readSetting("wearPerHit"),
  ablativeHits: readSetting("ablativeHits"),
});
