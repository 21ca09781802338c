/**
 * This check avoids `instanceof`, because on v14 a window can be moved to another screen, where its nodes are instances
 * of that browser window's own classes.
 */
export const isElement = (value: unknown): value is HTMLElement =>
  (value as { nodeType?: unknown } | null | undefined)?.nodeType === Node.ELEMENT_NODE;

/** Returns the event's target if it matches the selector, or else its nearest ancestor that does, or else null. */
export const findClosestElement = ({ target }: Event, selector: string): HTMLElement | null =>
  isElement(target) ? target.closest(selector) : null;
