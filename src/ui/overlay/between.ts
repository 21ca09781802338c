// This file shows the cover that the selected token and the token under the pointer have against each other.
import { inTurn, t } from "../../foundry/i18n.js";
import { isOnScene } from "../../foundry/tokens.js";
import { onChange } from "../../state/changes.js";
import { coverBetween } from "../../state/seen/cover.js";
import { nameOf, nameWithin } from "../../state/seen/names.js";
import { seesToken } from "../../state/seen/tokens.js";
import { shelterText } from "../fighting/cover-text.js";
import { element } from "../framework/element.js";
import { boxOfToken, selectedTokens } from "../framework/viewport.js";
import { pin } from "./pins.js";
import { sketch } from "./sketches.js";

function lineFor(target: TokenDocument, attacker: TokenDocument): string[] {
  const cover = coverBetween(target, attacker);
  if (!cover) return [];
  const protection = shelterText(cover === "none" ? null : cover);
  return [t("Cover.against", { name: nameOf(target), attacker: nameWithin(attacker), protection })];
}

/** Creates the label under the hovered token. Returns an empty list if no works affect either token. */
function marksFor(scene: Scene, hovered: TokenDocument): Element[] {
  const [selected, another] = selectedTokens(scene);
  if (!selected || another || selected === hovered || !seesToken(hovered)) return [];
  const lines = [...lineFor(hovered, selected), ...lineFor(selected, hovered)];
  if (lines.length === 0) return [];
  const { x, y, width, height } = boxOfToken(scene, hovered);
  const rows = lines.map((line) => element("div", "", line));
  return [pin({ x: x + width / 2, y: y + height }, "dig-in-between", inTurn(lines), ...rows)];
}

export function showCoverBetween(): void {
  let hovered: TokenDocument | undefined;
  /** No cover is computed while the pointer is down, so that dragging a token across others runs no rules. */
  let isPointerDown = false;

  function drawLabel(): void {
    const scene = hovered?.parent;
    sketch("between", ...(hovered && scene && !isPointerDown && isOnScene(hovered) ? marksFor(scene, hovered) : []));
  }

  function redrawIfHovering(): void {
    if (hovered) drawLabel();
  }

  document.addEventListener("pointerdown", () => (isPointerDown = true), { capture: true });
  for (const type of ["pointerup", "pointercancel"])
    document.addEventListener(type, () => (isPointerDown = false), { capture: true });
  Hooks.on("hoverToken", ({ document: token }, isHovered) => {
    if (!isHovered && token !== hovered) return;
    hovered = isHovered ? token : undefined;
    drawLabel();
  });
  Hooks.on("canvasTearDown", () => {
    hovered = undefined;
    drawLabel();
  });
  Hooks.on("controlToken", redrawIfHovering);
  Hooks.on("updateToken", redrawIfHovering);
  onChange(redrawIfHovering);
}
