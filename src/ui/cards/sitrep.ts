import { eitherOf, list, t, tn } from "../../foundry/i18n.js";
import { dieOf, succeeds } from "../../rules/dice/checks.js";
import { modelOf } from "../../rules/dice/models.js";
import { namesWithin } from "../../state/seen/names.js";
import type { ContestSide, FactsOf } from "../../storage/cards.js";
import type { BarView } from "../framework/bar.js";
import { checkText, skillText } from "../rolls/dice-text.js";
import { howToWin, presetName } from "../sitrep/preset-text.js";
import { limitText, marksText, roundText, runningBar } from "../sitrep/score-text.js";
import { eventText } from "../sitrep/sitrep-text.js";
import type { Drawing, Reader } from "./reader.js";

interface RoundCardView {
  heading: string;
  /** A round's card has the bar, and the opening card the stakes. */
  bar?: BarView;
  stakes?: string;
  lines: string[];
}

interface EventCardView {
  heading: string;
}

interface SideView {
  name: string;
  skill?: string;
  result: string;
  won?: boolean;
}

interface ContestCardView {
  heading: string;
  sides: SideView[];
  open: boolean;
  off: boolean;
}

export function drawOpening({ mode, own, stakes, marks, hp }: FactsOf<"opening">): Drawing {
  const chosen = own ?? { mode };
  const lines = [
    ...howToWin(chosen),
    marksText(marks),
    !!hp && t("Card.hp", { hp }),
    limitText(marks) || t("Score.noLimit"),
  ];
  const view: RoundCardView = {
    heading: t("Card.begins", { mode: presetName(chosen) }),
    stakes,
    lines: lines.filter((line) => line !== false),
  };
  return { card: "round", view };
}

export function drawRound(facts: FactsOf<"round">, { nameOf }: Reader): Drawing {
  const { marks, held, lastChance } = facts;
  const lines = [
    held.length > 0 && t("Card.held", { names: list(namesWithin(held, nameOf)) }),
    lastChance && t("Score.lastChance"),
  ];
  const view: RoundCardView = {
    heading: roundText(marks, facts),
    bar: runningBar(marks, true),
    lines: lines.filter((line) => line !== false),
  };
  return { card: "round", view };
}

export function drawEvent({ event }: FactsOf<"event">, { nameOf }: Reader): Drawing {
  const view: EventCardView = { heading: eventText(event, nameOf) };
  return { card: "event", view };
}

function sideView({ waiting, roll, dos, won }: ContestSide, { state, nameOf }: Reader): SideView {
  if (!roll) {
    return {
      name: eitherOf(waiting.map((who) => nameOf(who))) || t("Alias.someone"),
      result: t(state === "open" ? "Card.toRoll" : "Card.notRolled"),
    };
  }
  const { who, skill, check } = roll;
  const result = modelOf(check.dice).contestsByTotal
    ? t("Roll.rolled", { total: dieOf(check) })
    : t(succeeds(check) ? "Roll.succeeded" : "Roll.failed", { result: checkText(check), dos });
  return { name: nameOf(who), skill: skillText(skill), result, won };
}

export function drawInteract({ who, objective, result, sides }: FactsOf<"interact">, reader: Reader): Drawing {
  const { state, nameOf } = reader;
  const view: ContestCardView = {
    heading: result
      ? eventText(result, nameOf)
      : t("Request.contest", { name: nameOf(who), objective: nameOf(objective, "AliasWithin") }),
    sides: sides.map((side) => sideView(side, reader)),
    open: state === "open",
    off: !result && state !== "open",
  };
  return { card: "contest", view };
}

interface WaveCardView {
  heading: string;
  /** Its id, while it can be brought on. */
  wave: string | false;
}

export function drawWave({ id, round, count }: FactsOf<"wave">, { state }: Reader): Drawing {
  const view: WaveCardView = { heading: tn("Waves.due", count, { round }), wave: state === "open" && id };
  return { card: "wave", view };
}
