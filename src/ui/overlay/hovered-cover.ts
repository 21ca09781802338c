// This file shows the cover that the selected token and the token under the pointer have against each other.
import { joinSentences, t } from "../../foundry/i18n.js";
import { isOnScene } from "../../foundry/tokens.js";
import { onChange } from "../../state/changes.js";
import { findSeenCoverAgainst } from "../../state/seen/cover.js";
import { formatTokenName, formatTokenNameInSentence } from "../../state/seen/names.js";
import { seesToken } from "../../state/seen/tokens.js";
import { formatShelter } from "../fighting/cover-text.js";
import { createElement } from "../framework/element.js";
import { getTokenBox, listSelectedTokens } from "../framework/viewport.js";
import { createPin } from "./pins.js";
import { setSketch } from "./sketches.js";

function describeCoverAgainst(target: TokenDocument, attacker: TokenDocument): string[] {
  const cover = findSeenCoverAgainst(target, attacker);
  if (!cover) return [];
  const protection = formatShelter(cover === "none" ? null : cover);
  return [
    t("Cover.against", { name: formatTokenName(target), attacker: formatTokenNameInSentence(attacker), protection }),
  ];
}

/** Creates the label under the hovered token. Returns an empty list if no works affect either token. */
function createCoverLabel(scene: Scene, hovered: TokenDocument): Element[] {
  const [selected, another] = listSelectedTokens(scene);
  if (!selected || another || selected === hovered || !seesToken(hovered)) return [];
  const lines = [...describeCoverAgainst(hovered, selected), ...describeCoverAgainst(selected, hovered)];
  if (lines.length === 0) return [];
  const { x, y, width, height } = getTokenBox(scene, hovered);
  const rows = lines.map((line) => createElement("div", "", line));
  return [createPin({ x: x + width / 2, y: y + height }, "dig-in-between", joinSentences(lines), ...rows)];
}

export function watchHoveredCover(): void {
  let hovered: TokenDocument | undefined;
  /** No cover is computed while the pointer is down, so that dragging a token across others runs no rules. */
  let isPointerDown = false;

  function drawLabel(): void {
    const scene = hovered?.parent;
    setSketch(
      "between",
      ...(hovered && scene && !isPointerDown && isOnScene(hovered) ? createCoverLabel(scene, hovered) : []),
    );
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
