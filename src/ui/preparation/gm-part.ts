// This file builds the GM's part of the board, which sets the deadline, the stores and who builds.
import { refuse } from "../../commands/refusal.js";
import type { Args } from "../../commands/transport/send.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { type Material, MATERIALS } from "../../rules/works/blueprint.js";
import { type Preparation, preparationOn } from "../../state/preparation/preparation.js";
import { type Board, boardOf } from "../../state/seen/board.js";
import { nameOfCharacter } from "../../state/seen/names.js";
import { confirm } from "../framework/ask.js";
import { order } from "../framework/order.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseNumber, parseOptional, parseWhole } from "../framework/typed.js";
import { selectedTokens } from "../framework/viewport.js";
import { openSitrep } from "../sitrep/open.js";
import { isRepairable } from "../works/work-text.js";
import { offerClockFirst, settleDawnClock } from "./attack.js";
import { soundAttack } from "./between-fights.js";

export interface FiguresFormView {
  fields: { name: string; label: string; value: number | undefined }[];
  builders: { key: string; name: string; label: string; hours: number | undefined; dismiss: string | false }[];
}

/** Builds the form for the deadline, the stores and each builder's hours. Without a board, its fields are blank. */
export function figuresForm(board: Board | undefined): FiguresFormView {
  const stores = MATERIALS.map((material) => ({
    name: `store:${material}`,
    label: t(`Store.${material}`),
    value: board?.stores.filter((store) => store.material === material).map(({ left }) => Math.max(0, left))[0],
  }));
  return {
    fields: [{ name: "hours", label: t("Board.hours"), value: board?.preparation.hours ?? undefined }, ...stores],
    builders: (board?.builders ?? []).map(({ character, hours, ownHours, enlisted }) => {
      const name = nameOfCharacter(character);
      return {
        key: character.key,
        name,
        label: t("Board.ownHours", { name }),
        hours: ownHours ? hours : undefined,
        dismiss: enlisted && t("Board.dismiss", { name }),
      };
    }),
  };
}

const parseHours = (typed: string): number => parseNumber(typed, 0, MAX_FIGURE);

function blanksAll({ hours, stores }: Preparation, figures: Args<"setPreparation">): boolean {
  const after = { hours, ...Object.fromEntries(stores), ...("hours" in figures && figures), ...figures.stores };
  return Object.values(after).every((figure) => figure === null);
}

/**
 * Saves the typed figures. Refuses if the attack has begun since the fields were drawn, because typing a figure must
 * not begin the next preparation.
 */
async function setFigures(scene: Scene, figures: Args<"setPreparation">): Promise<void> {
  const preparation = preparationOn(scene);
  if (preparation?.attacked) refuse("attack-begun");
  if (preparation && blanksAll(preparation, figures) && !(await offerClockFirst(scene))) return;
  await order(scene, "setPreparation", figures);
}

export const gmFields = (scene: Scene): Fields => ({
  hours: (text) => setFigures(scene, { hours: parseOptional(t("Board.hours"), text, parseHours) }),
  store(text, material) {
    const label = t(`Store.${material as Material}`);
    const count = parseOptional(label, text, (typed) => parseWhole(typed, 0, LIMITS.figure));
    return setFigures(scene, { stores: { [material]: count } });
  },
  ownHours: (text, builder) =>
    order(scene, "setBuilderHours", { builder, hours: parseOptional(t("Board.hours"), text, parseHours) }),
});

export const gmActions = (
  scene: Scene,
): Actions<"attack" | "undoAttack" | "clock" | "sitrep" | "again" | "putAway" | "repair" | "enlist" | "dismiss"> => ({
  attack: () => soundAttack(scene),
  undoAttack: () => order(scene, "undoAttack", {}),
  clock: (choice) => settleDawnClock(scene, choice),
  sitrep: () => openSitrep(scene),
  again: async () =>
    (await confirm(t("Board.again"), [t("Board.againHint")])) &&
    (await offerClockFirst(scene)) &&
    order(scene, "setPreparation", {}),
  putAway: async () =>
    (await confirm(t("Board.putAway"), [t("Board.putAwayHint")])) &&
    (await offerClockFirst(scene)) &&
    order(scene, "setPreparation", { hours: null, stores: { sandbags: null, wire: null, grenades: null } }),

  async repair() {
    for (const { id } of boardOf(scene)?.works.filter(isRepairable) ?? [])
      await order(scene, "repairWork", { work: id });
  },
  enlist: () => order(scene, "enlistBuilders", { tokens: selectedTokens(scene).map(idOf) }),
  dismiss(key) {
    const token = boardOf(scene)?.builders.find(({ character }) => character.key === key)?.character.token;
    return order(scene, "enlistBuilders", { tokens: [idOf(token ?? refuse("no-token"))], on: false });
  },
});
