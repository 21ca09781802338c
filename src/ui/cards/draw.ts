// Draws a card from its facts, for one viewer and in this client's language.
import { t } from "../../foundry/i18n.js";
import { renderTemplate } from "../../foundry/interface/templates.js";
import { template } from "../../foundry/module.js";
import { namingOn, seesDice } from "../../state/seen/names.js";
import type { Facts, Rolled } from "../../storage/cards.js";
import type { Draw } from "../../sync/cards/card.js";
import { drawClosing } from "./debrief.js";
import { drawBlast, drawBreach, drawGrenade, drawHit, drawTrap } from "./fights.js";
import { drawPreparation } from "./preparation.js";
import type { Drawing, Reader } from "./reader.js";
import { drawEvent, drawInteract, drawOpening, drawRound, drawWave } from "./sitrep.js";
import { drawClock, drawWork } from "./works.js";

interface WithdrawnCardView {
  text: string;
}

function drawingOf(facts: Facts, reader: Reader): Drawing {
  switch (facts.kind) {
    case "work":
      return drawWork(facts, reader);
    case "preparation":
      return drawPreparation(facts, reader);
    case "clock":
      return drawClock(facts);
    case "hit":
      return drawHit(facts, reader);
    case "breach":
      return drawBreach(facts, reader);
    case "trap":
      return drawTrap(facts, reader);
    case "blast":
      return drawBlast(facts, reader);
    case "grenade":
      return drawGrenade(facts, reader);
    case "opening":
      return drawOpening(facts);
    case "wave":
      return drawWave(facts, reader);
    case "event":
      return drawEvent(facts, reader);
    case "interact":
      return drawInteract(facts, reader);
    case "round":
      return drawRound(facts, reader);
    case "closing":
      return drawClosing(facts, reader);
  }
}

export const drawCard: Draw = (facts, state, scene, viewer) => {
  const withdrawn: WithdrawnCardView = { text: t("Card.withdrawn") };
  const reader = {
    state,
    viewer,
    nameOf: namingOn(scene, viewer),
    seesDice: (roll: Rolled) => seesDice(scene, roll, viewer),
  };
  const { card, view } = state === "withdrawn" ? { card: "withdrawn", view: withdrawn } : drawingOf(facts, reader);
  return renderTemplate(template(`cards/${card}`), view);
};
