// These checks cover Foundry's services: users, settings, language, dice and the clock.
import { idOf } from "../../foundry/ids.js";
import { MODULE_ID } from "../../foundry/module.js";
import { readSetting } from "../../foundry/settings.js";
import { getRolledValue } from "../../rules/dice/checks.js";
import { requireFormula } from "../../rules/fighting/formula.js";
import { isFeatureWorking } from "../../systems/guard.js";
import { rollFormula, rollOwnCheck } from "../../systems/own-dice.js";
import { hasMethod } from "../../systems/untyped.js";
import { expect, expectSoon, pause, requireValue, skipCheck } from "../expect.js";
import type { Checks } from "../fixture.js";

export const platformChecks: Checks = {
  generation() {
    const { generation } = game.release;
    expect(
      { "13 or 14": [13, 14].includes(generation), _del: "_del" in globalThis },
      { "13 or 14": true, _del: generation >= 14 },
    );
  },

  activeGm() {
    const { isActiveGM, isGM, active, id } = game.user;
    expect(
      { isActiveGM, isGM, active, activeGM: game.users.activeGM?.id },
      { isActiveGM: true, isGM: true, active: true, activeGM: id },
    );
  },

  manifest() {
    const module = game.modules.get(MODULE_ID);
    expect(
      { socket: module?.socket, api: !!module && "api" in module, emit: typeof game.socket.emit },
      { socket: true, api: true, emit: "function" },
    );
  },

  settings() {
    const [counting, wearPerHit, systemRolls] = (["counting", "wearPerHit", "systemRolls"] as const).map(readSetting);
    expect(
      {
        counting: typeof counting,
        wearPerHit: typeof wearPerHit,
        systemRolls: typeof systemRolls,
        positions: typeof game.settings.get(MODULE_ID, "positions"),
        library: typeof game.settings.get(MODULE_ID, "library"),
      },
      { counting: "string", wearPerHit: "number", systemRolls: "boolean", positions: "object", library: "string" },
    );
    // The helper's bonus has no choices until it is registered again, in the terms of the world's dice.
    const { choices } = requireValue("comradeBonus", game.settings.settings.get(`${MODULE_ID}.comradeBonus`));
    expect({ "registered again": !!choices }, { "registered again": true });
  },

  language() {
    const { i18n } = game;
    expect(
      {
        has: [i18n.has("DIGIN.SelfCheck.summary"), i18n.has("DIGIN.SelfCheck.summary.other")],
        localize: i18n.localize("DIGIN.SelfCheck.summary").includes("{failed}"),
        lang: Intl.getCanonicalLocales(i18n.lang).length,
      },
      { has: [true, false], localize: true, lang: 1 },
    );
  },

  async dice() {
    const compareToRange = (value: number, low: number, high: number): boolean | number =>
      (Number.isInteger(value) && value >= low && value <= high) || value;
    const d100 = await rollOwnCheck("d100", { total: 40, modifier: 0 }, []);
    const d20 = await rollOwnCheck("lancer", { total: 50, modifier: -20 }, []);
    const lower = await rollOwnCheck("d20", { total: 50, modifier: 0, disadvantage: true }, []);
    expect(
      {
        "1d100": compareToRange(getRolledValue(d100), 1, 100),
        "1d20 + 50 - 2d6kh1": compareToRange(getRolledValue(d20), 45, 69),
        "2d20kl1 + 50": compareToRange(getRolledValue(lower), 51, 70),
      },
      { "1d100": true, "1d20 + 50 - 2d6kh1": true, "2d20kl1 + 50": true },
    );
    const dieRules = { rerollsOne: "afterKeeping", minimum: 20 } as const;
    const limited = await rollOwnCheck("d20", { total: 0, modifier: 0, advantage: true, dieRules }, []);
    expect({ "2d20kh1r1=1min20": getRolledValue(limited) }, { "2d20kh1r1=1min20": 20 });
    const formula = requireFormula("floor((2d1 + 3) * 2 / 3) + max(1d1, 4)");
    expect({ [formula]: await rollFormula(formula, []) }, { [formula]: { formula, total: 7, dice: [1, 1, 1] } });
  },

  async diceSoNice() {
    if (!("dice3d" in game)) skipCheck("noDiceSoNice");
    await rollOwnCheck("d100", { total: 40, modifier: 0 }, [idOf(game.user)]);
    await pause();
    expect({ showForRoll: hasMethod(game, "dice3d.showForRoll") && isFeatureWorking("dice") }, { showForRoll: true });
  },

  async clock(fixture) {
    const before = game.time.worldTime;
    const moved = game.time.advance(1);
    // The clock is moved back by one second rather than reset, because a calendar module may be advancing it meanwhile.
    fixture.addCleanup(() => moved.then(() => game.time.advance(-1)));
    await moved;
    await expectSoon(() => ({ seconds: game.time.worldTime - before }), { seconds: 1 });
  },
};
