import type { Ring } from "../../geometry/plane.js";

/** Creates an HTML element. Children that are strings become text and are never parsed as markup. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), { className });
  created.append(...children);
  return created;
}

export function createIcon(name: string): HTMLElement {
  return Object.assign(createElement("i", `fa-solid fa-${name}`), { ariaHidden: "true" });
}

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** Creates an SVG drawing of some rings for the overlay, whose coordinates are scene pixels. */
export function createRingsSvg(className: string, rings: Ring[]): Element {
  const svg = document.createElementNS(SVG_NAMESPACE, "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  const path = svg.appendChild(document.createElementNS(SVG_NAMESPACE, "path"));
  path.setAttribute("d", rings.map((ring) => `M${ring.map(({ x, y }) => `${x},${y}`).join(" ")}Z`).join(""));
  return svg;
}

/**
 * Sets an element's tooltip and accessible label, and returns the element. The tooltip is a `title` attribute, because
 * Foundry's own tooltips would parse a name as markup.
 */
export function setTooltip<E extends HTMLElement>(target: E, text: string): E {
  return Object.assign(target, { title: text, ariaLabel: text });
}

/** The Font Awesome icon with this name stands for Dig In itself. */
export const MODULE_ICON = "person-digging";
