// The DOM of one window's content: drawing it without disturbing the user, and showing a field's error beside it.
import morphdom from "morphdom";
import { element } from "./element.js";

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const isControl = (target: unknown): target is Control =>
  target instanceof Element && target.matches("input[name], select[name], textarea[name]");

export class Form {
  /** The fields whose text is not to be replaced: it is being typed, or it is prose that was refused. */
  readonly #held = new Set<string>();
  readonly #errors = new Map<string, string>();

  typing(control: Control): void {
    this.#held.add(control.name);
  }

  /** A field whose number was refused shows its old value again. Its message quotes what was typed. */
  settle(control: Control, error?: string): void {
    if (!error || !control.hasAttribute("data-prose")) this.#held.delete(control.name);
    if (error) this.#errors.set(control.name, error);
    else this.#errors.delete(control.name);
  }

  get holdsRefusedProse(): boolean {
    return [...this.#errors.keys()].some((name) => this.#held.has(name));
  }

  clearErrors(): void {
    this.#errors.clear();
  }

  /** Changes only what differs, so that focus, scrolling and a click in progress survive another user's update. */
  draw(content: HTMLElement, html: string): void {
    const next = document.createElement("div");
    next.innerHTML = html;
    for (const control of next.querySelectorAll<Control>("[name]")) {
      const error = this.#errors.get(control.name);
      if (!error) continue;
      control.ariaInvalid = "true";
      (control.closest("label") ?? control).after(
        Object.assign(element("p", "dig-in-error", error), { role: "alert" }),
      );
    }
    morphdom(content, next, {
      childrenOnly: true,
      getNodeKey: (node) => (node instanceof Element ? (node.getAttribute("data-key") ?? undefined) : undefined),
      onBeforeElUpdated: (from, to) => {
        if (from instanceof HTMLDetailsElement) to.toggleAttribute("open", from.open);
        if (isControl(from) && isControl(to) && from.name === to.name && this.#held.has(from.name))
          to.value = from.value;
        return true;
      },
    });
  }
}
