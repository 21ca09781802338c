import { listOneTo } from "../rules/arithmetic.js";
import { USUAL_DC } from "../rules/dice/d20.js";
import { type Counting, COUNTINGS } from "../rules/dice/model.js";
import { DEFAULT_DICE, type Dice, DICE, getDiceModel } from "../rules/dice/models.js";
import { toWholeSteps } from "../rules/dice/modifiers.js";
import { DEFAULTS, type Rulings } from "../rules/rulings.js";
import { fullKey, t, tn } from "./i18n.js";
import { MODULE_ID } from "./module.js";

interface Settings extends Rulings {
  dice: Dice | "system";
  dc: number;
  counting: Counting | "system";
  furtherShifts: boolean;
  systemRolls: boolean;
}

const MAX_COMRADE_BONUS = 60;

/** This value of the setting `dc` means that the game system's adapter gives each roller a DC for their level. */
export const DC_BY_LEVEL = 0;
const LOWEST_DC = 5;
const HIGHEST_DC = 30;
const HIGHEST_DC_WITH_LEVELS = 50;

function buildDcChoices(): Record<number, string> {
  const fixed = listOneTo(HIGHEST_DC_WITH_LEVELS).filter((dc) => dc >= LOWEST_DC);
  return { [DC_BY_LEVEL]: t("Setting.dc.byLevel"), ...Object.fromEntries(fixed.map((dc) => [dc, String(dc)])) };
}

const RULING_RANGES: Record<Exclude<keyof Rulings, "comradeBonus">, { max: number; step: number }> = {
  sandbagCover: { max: 16, step: 1 },
  wearPerHit: { max: 10, step: 1 },
  ablativeHits: { max: 10, step: 1 },
};

const buildSettingLabels = (key: keyof Settings): { name: string; hint: string } => ({
  name: fullKey(`Setting.${key}.name`),
  hint: fullKey(`Setting.${key}.hint`),
});

let onWorldSettingChange = (): void => undefined;

const WORLD_SETTING = {
  scope: "world",
  config: true,
  onChange(): void {
    onWorldSettingChange();
  },
} as const;

/** The labels are translated here and not by Foundry, so that they are in the world's wording. */
const buildTranslatedLabels = (key: keyof Settings): { name: string; hint: string } => ({
  name: t(`Setting.${key}.name`),
  hint: t(`Setting.${key}.hint`),
});

/** Lists the bonuses that a Comrade can give. Each is stored in d100 points, and labelled in the steps of the dice. */
function buildComradeBonusChoices(dice: Dice): Record<number, string> {
  const { pointsPerStep } = getDiceModel(dice);
  const spacing = Math.max(5, pointsPerStep);
  const usual = [0, ...listOneTo(MAX_COMRADE_BONUS / spacing).map((steps) => steps * spacing)];
  // The stored value is always a choice, or saving the settings would change a bonus that was set for other dice.
  const bonuses = [...usual, readSetting("comradeBonus")];
  return Object.fromEntries(
    bonuses.map((points) => [points, tn(`Dice.${dice}.plus`, toWholeSteps(points, pointsPerStep))]),
  );
}

/**
 * Registers the settings whose labels depend on the game system, and hides those that mean nothing with these dice. The
 * dice are not known at `init`, so the settings are registered again once they are, and whenever they change.
 */
export function presentSettings({ dice, hasDcByLevel }: { dice?: Dice; hasDcByLevel?: boolean }): void {
  const buildLabels = dice ? buildTranslatedLabels : buildSettingLabels;
  game.settings.register(MODULE_ID, "dc", {
    ...buildLabels("dc"),
    ...WORLD_SETTING,
    config: !!dice && getDiceModel(dice).hasDc,
    type: Number,
    ...((hasDcByLevel
      ? { choices: buildDcChoices() }
      : { range: { min: LOWEST_DC, max: HIGHEST_DC, step: 1 } }) as object),
    default: hasDcByLevel ? DC_BY_LEVEL : USUAL_DC,
  });
  game.settings.register(MODULE_ID, "counting", {
    ...buildLabels("counting"),
    ...WORLD_SETTING,
    config: dice === DEFAULT_DICE,
    type: String,
    choices: Object.fromEntries((["system", ...COUNTINGS] as const).map((id) => [id, fullKey(`Counting.${id}`)])),
    default: "system",
  });
  game.settings.register(MODULE_ID, "comradeBonus", {
    ...buildLabels("comradeBonus"),
    ...WORLD_SETTING,
    type: Number,
    // The types allow choices only for text settings, although Foundry takes them for numbers too.
    ...((dice ? { choices: buildComradeBonusChoices(dice) } : {}) as object),
    default: DEFAULTS.comradeBonus,
  });
  for (const key of Object.keys(RULING_RANGES) as (keyof typeof RULING_RANGES)[]) {
    const range = { min: 0, ...RULING_RANGES[key] };
    game.settings.register(MODULE_ID, key, {
      ...buildLabels(key),
      ...WORLD_SETTING,
      type: Number,
      range,
      default: DEFAULTS[key],
    });
  }
}

export function registerSettings(onChange: () => void): void {
  onWorldSettingChange = onChange;
  game.settings.register(MODULE_ID, "dice", {
    ...buildSettingLabels("dice"),
    ...WORLD_SETTING,
    type: String,
    choices: Object.fromEntries((["system", ...DICE] as const).map((id) => [id, fullKey(`Setting.dice.${id}`)])),
    default: "system",
  });
  presentSettings({});
  game.settings.register(MODULE_ID, "furtherShifts", {
    ...buildSettingLabels("furtherShifts"),
    ...WORLD_SETTING,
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
  game.settings.register(MODULE_ID, "adapterFailedIn", { ...WORLD_SETTING, config: false, type: String, default: "" });
  game.settings.register(MODULE_ID, "library", { ...WORLD_SETTING, config: false, type: String, default: "" });
  game.settings.register(MODULE_ID, "carriedOver", { scope: "world", config: false, type: Boolean, default: false });
  game.settings.register(MODULE_ID, "lastWeapon", { scope: "client", config: false, type: String, default: "" });
  game.settings.register(MODULE_ID, "lastAttack", { scope: "client", config: false, type: String, default: "" });
  game.settings.register(MODULE_ID, "lastChecks", { scope: "client", config: false, type: Object, default: {} });
  game.settings.register(MODULE_ID, "positions", { scope: "client", config: false, type: Object, default: {} });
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
