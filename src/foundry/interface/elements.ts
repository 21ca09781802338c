/** Not by `instanceof`: on v14 a window can be put on another screen, where its nodes are of that window's classes. */
export const isElement = (value: unknown): value is HTMLElement =>
  (value as { nodeType?: unknown } | null | undefined)?.nodeType === Node.ELEMENT_NODE;

/** The element that an event began in, or the nearest around it, that matches. */
export const closestTo = ({ target }: Event, selector: string): HTMLElement | null =>
  isElement(target) ? target.closest(selector) : null;
