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

/** `title` rather than Foundry's tooltips, which would read a name as markup. */
export function labelled<E extends HTMLElement>(target: E, text: string): E {
  return Object.assign(target, { title: text, ariaLabel: text });
}

/** Dig In's own icon. */
export const SHOVEL = "person-digging";
