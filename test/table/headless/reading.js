// What a user can read in a DOM that has no layout and no styles.
import { computeAccessibleName, getRole } from "dom-accessibility-api";

const INLINE = new Set(["A", "B", "CODE", "EM", "I", "S", "SMALL", "STRONG"]);
/** The table's own ways of hiding something, beside `hidden`. */
const HIDDEN = "[hidden], .unseen, dialog:not([open]), .minimized > .window-content";

export const squeezed = (text) => text.replace(/\s+/g, " ").trim();

function isFolded(element) {
  const holder = element.parentElement;
  return holder?.tagName === "DETAILS" && !holder.open && element.tagName !== "SUMMARY";
}

const hidesItself = (element) => element.matches(HIDDEN) || element.style?.display === "none" || isFolded(element);

export function isVisible(element) {
  for (let at = element; at; at = at.parentElement) if (hidesItself(at)) return false;
  return element.isConnected;
}

export const isDisabled = (element) => !!element.disabled || !!element.closest("fieldset[disabled]");

/** Like `innerText`: a block stands apart from its neighbours, and what is hidden inside it is left out. */
export function textIn(element) {
  const textOf = (node) => {
    if (node.nodeType === node.TEXT_NODE) return node.data;
    if (node.nodeType !== node.ELEMENT_NODE || node.tagName === "TEXTAREA" || hidesItself(node)) return "";
    return INLINE.has(node.tagName) ? textIn(node) : ` ${textIn(node)} `;
  };
  return [...element.childNodes].map(textOf).join("");
}

function styleOf(element) {
  const display = hidesItself(element) ? "none" : INLINE.has(element.tagName) ? "inline" : "block";
  return { display, visibility: "visible", getPropertyValue: (name) => (name === "display" ? display : "") };
}

export const nameOf = (element) => computeAccessibleName(element, { getComputedStyle: styleOf });

export const roleOf = getRole;

/** Its `aria-label`, or else the text of each of its labels. */
export function labelsOf(element) {
  const own = element.getAttribute("aria-label");
  return own ? [own] : [...(element.labels ?? [])].map(({ textContent }) => textContent);
}

/** Playwright's rule: a string is looked for inside the text in any case, unless it must be `exact`. */
export function reads(text, wanted, exact = false) {
  if (wanted instanceof RegExp) return wanted.test(squeezed(text));
  if (exact) return squeezed(text) === squeezed(wanted);
  return squeezed(text).toLowerCase().includes(squeezed(wanted).toLowerCase());
}
