// This file builds the GM's part of the board, which sets the deadline, the stores and who builds.
import { refuse } from "../../commands/refusal.js";
import type { Args } from "../../commands/transport/send.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { formatStoreName } from "../../foundry/interface/amounts.js";
import type { NonEmpty } from "../../rules/group-by.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import {
  type Board,
  type BoardBuilder,
  buildBoard,
  listCrews,
  listKnownMaterials,
  listMaterialsInUse,
} from "../../state/seen/board.js";
import { askToConfirm } from "../framework/ask.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseNumber, parseOptional, parseWhole } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { listSelectedTokens } from "../framework/viewport.js";
import { isRepairable } from "../works/work-text.js";
import { offerClockBeforeClearing, settlePreparationClock } from "./clock.js";
import { goBackToBuilding } from "./end-of-building.js";
import { createTextForPreparation } from "./question-text.js";
import { requireSeenBoard } from "./require-board.js";
import { formatBuilderNames } from "./roster.js";

interface FigureView {
  name: string;
  label: string;
  value: number | undefined;
}

/** This view is for one builder, or for a whole crew. */
interface BuilderFormView {
  key: string;
  name: string;
  label: string;
  hours: number | undefined;
  dismiss: string | false;
  split: string | false;
}

function buildBuilderFormView(crew: NonEmpty<BoardBuilder>): BuilderFormView {
  const [{ character, hours }] = crew;
  const name = formatBuilderNames(crew);
  return {
    key: character.key,
    name,
    label: t("Board.ownHours", { name }),
    hours: crew.every((member) => member.ownHours && member.hours === hours) ? hours : undefined,
    dismiss: crew.some(({ enlisted }) => enlisted) && t("Board.dismiss", { name }),
    split: crew.length > 1 && t("Crew.split", { name }),
  };
}

export interface FiguresFormView {
  fields: FigureView[];
  /** These stores are folded away, because no work of the squad's is made of them. */
  otherStores: FigureView[];
  builders: BuilderFormView[];
}

/** Builds the form for the deadline, the stores and each builder's hours. Without a board, its fields are blank. */
export function buildFiguresFormView(scene: Scene, board: Board | undefined): FiguresFormView {
  const inUse = listMaterialsInUse(scene);
  const buildStoreField = (material: string): FigureView => ({
    name: `store:${material}`,
    label: formatStoreName(material),
    value: board?.stores.filter((store) => store.material === material).map(({ left }) => Math.max(0, left))[0],
  });
  return {
    fields: [
      { name: "hours", label: t("Board.hours"), value: board?.preparation.hours ?? undefined },
      ...inUse.map(buildStoreField),
    ],
    otherStores: listKnownMaterials(scene)
      .filter((material) => !inUse.includes(material))
      .map(buildStoreField),
    builders: board ? listCrews(board).map(buildBuilderFormView) : [],
  };
}

const parseHours = (typed: string): number => parseNumber(typed, 0, MAX_FIGURE);

/**
 * Saves the typed figures. Refuses if the attack has begun since the fields were drawn, because typing a figure must
 * not begin the next preparation. Emptying a field never ends a preparation either.
 */
async function savePreparationFigures(scene: Scene, figures: Args<"setPreparation">): Promise<void> {
  const preparation = findPreparation(scene);
  if (preparation?.attacked) refuse("attack-begun");
  await submitCommand(scene, "setPreparation", { ...figures, keepOpen: !!preparation });
}

export const buildBoardGmFields = (scene: Scene): Fields => ({
  hours: (text) => savePreparationFigures(scene, { hours: parseOptional(t("Board.hours"), text, parseHours) }),
  store(text, material) {
    const count = parseOptional(formatStoreName(material), text, (typed) => parseWhole(typed, 0, LIMITS.figure));
    return savePreparationFigures(scene, { stores: { [material]: count } });
  },
  ownHours: (text, builder) =>
    submitCommand(scene, "setBuilderHours", {
      builder,
      wholeCrew: true,
      hours: parseOptional(t("Board.hours"), text, parseHours),
    }),
});

/** Returns the ids of the tokens of this builder's crew. */
function requireCrewTokens(scene: Scene, key: string): string[] {
  const crew = listCrews(requireSeenBoard(scene)).find((members) =>
    members.some(({ character }) => character.key === key),
  );
  return crew?.flatMap(({ character: { token } }) => (token ? idOf(token) : [])) ?? refuse("no-token");
}

/** Asks the GM before the preparation is replaced or put away. Returns whether to go on. */
async function confirmClearing(scene: Scene, action: "again" | "putAway"): Promise<boolean> {
  const text = createTextForPreparation(scene, () => [t(`Board.${action}Hint`)]);
  return (await askToConfirm(t(`Board.${action}`), text)) && offerClockBeforeClearing(scene);
}

export const buildBoardGmActions = (
  scene: Scene,
): Actions<"undoAttack" | "clock" | "again" | "putAway" | "repair" | "enlist" | "dismiss" | "group" | "split"> => ({
  undoAttack: () => goBackToBuilding(scene),
  clock: (choice) => settlePreparationClock(scene, choice),
  again: async () => (await confirmClearing(scene, "again")) && submitCommand(scene, "setPreparation", {}),
  putAway: async () =>
    (await confirmClearing(scene, "putAway")) &&
    submitCommand(scene, "setPreparation", {
      hours: null,
      stores: Object.fromEntries(listMaterialsInUse(scene).map((material) => [material, null])),
    }),

  async repair() {
    for (const { id } of buildBoard(scene)?.works.filter(isRepairable) ?? [])
      await submitCommand(scene, "repairWork", { work: id });
  },
  enlist: () => submitCommand(scene, "enlistBuilders", { tokens: listSelectedTokens(scene).map(idOf) }),
  dismiss: (key) => submitCommand(scene, "enlistBuilders", { tokens: requireCrewTokens(scene, key), on: false }),
  group: () => submitCommand(scene, "groupBuilders", { tokens: listSelectedTokens(scene).map(idOf) }),
  split: (key) => submitCommand(scene, "groupBuilders", { tokens: requireCrewTokens(scene, key), on: false }),
});
