// The cover between the selected token and the one under the pointer.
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

/** Nothing where no works concern either of them. */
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
  /** A pointer that drags a token across others runs no rules. */
  let pressed = false;

  function draw(): void {
    const scene = hovered?.parent;
    sketch("between", ...(hovered && scene && !pressed && isOnScene(hovered) ? marksFor(scene, hovered) : []));
  }

  function redraw(): void {
    if (hovered) draw();
  }

  document.addEventListener("pointerdown", () => (pressed = true), { capture: true });
  for (const type of ["pointerup", "pointercancel"])
    document.addEventListener(type, () => (pressed = false), { capture: true });
  Hooks.on("hoverToken", ({ document: token }, over) => {
    if (!over && token !== hovered) return;
    hovered = over ? token : undefined;
    draw();
  });
  Hooks.on("canvasTearDown", () => {
    hovered = undefined;
    draw();
  });
  Hooks.on("controlToken", redraw);
  Hooks.on("updateToken", redraw);
  onChange(redraw);
}
