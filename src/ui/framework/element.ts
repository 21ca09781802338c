import type { Ring } from "../../geometry/plane.js";

/** Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function icon(name: string): HTMLElement {
  return Object.assign(element("i", `fa-solid fa-${name}`), { ariaHidden: "true" });
}

const SVG = "http://www.w3.org/2000/svg";

/** For the overlay, whose pixels are the scene's. */
export function drawnRings(className: string, rings: Ring[]): Element {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("class", className);
  picture.setAttribute("aria-hidden", "true");
  const path = picture.appendChild(document.createElementNS(SVG, "path"));
  path.setAttribute("d", rings.map((ring) => `M${ring.map(({ x, y }) => `${x},${y}`).join(" ")}Z`).join(""));
  return picture;
}

/** `title` rather than Foundry's tooltips, which would read a name as markup. */
export function labelled<E extends HTMLElement>(target: E, text: string): E {
  return Object.assign(target, { title: text, ariaLabel: text });
}

/** Dig In's own icon. */
export const SHOVEL = "person-digging";
