// The DOM of one window's content: drawing it without disturbing the user, and showing a field's error beside it.
import morphdom from "morphdom";
import { isElement } from "../../foundry/interface/elements.js";
import { element } from "./element.js";

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const isControl = (target: unknown): target is Control =>
  isElement(target) && target.matches("input[name], select[name], textarea[name]");

/** A checkbox's text is "on" or empty. */
export const textOf = (control: Control): string =>
  control.matches("[type=checkbox]:not(:checked)") ? "" : control.value;

/** What these hold is not in their markup, so they are drawn again even where that is the same. */
const HOLDS_VALUE = "[name], option";

export class Form {
  /** By name: the fields that are being typed in, the saves that are under way, and the prose that was refused. */
  readonly #typing = new Set<string>();
  readonly #saving: string[] = [];
  readonly #refusedProse = new Set<string>();
  readonly #errors = new Map<string, string>();
  /** What the view last said that each field holds. */
  readonly #drawn = new Map<string, string>();
  /** The markup that the window shows. It is unset once the user touches a field, because the two may then differ. */
  #shownHtml: string | undefined;

  typing({ name }: Control): void {
    this.#shownHtml = undefined;
    this.#typing.add(name);
  }

  /**
   * Ends the typing in a field for which the browser reported no change, and says whether there is one all the same:
   * the browser compares with what the field showed, and that may have been out of date.
   */
  leave(control: Control): "untouched" | "same" | "changed" {
    if (!this.#typing.delete(control.name)) return "untouched";
    if (textOf(control) !== this.#drawn.get(control.name) || this.#saving.includes(control.name)) return "changed";
    this.#judge(control);
    return "same";
  }

  /** Takes back what is being typed in a text field, and says whether there was any. */
  abandon(control: Control): boolean {
    const { name } = control;
    const wasTyping = control.matches("[type=text], textarea") && this.#typing.delete(name);
    if (wasTyping) control.value = this.#drawn.get(name) ?? "";
    return wasTyping;
  }

  saving({ name }: Control): void {
    this.#typing.delete(name);
    this.#saving.push(name);
  }

  saved(control: Control, error?: string): void {
    this.#saving.splice(this.#saving.indexOf(control.name), 1);
    this.#judge(control, error);
  }

  /** A field whose number was refused shows its old value again. Its message quotes what was typed. */
  #judge(control: Control, error?: string): void {
    const { name } = control;
    this.#shownHtml = undefined;
    this.#errors.delete(name);
    this.#refusedProse.delete(name);
    if (error) this.#errors.set(name, error);
    if (error && control.hasAttribute("data-prose")) this.#refusedProse.add(name);
  }

  /** Only a field that is still there can be put right. */
  get holdsRefusedProse(): boolean {
    return [...this.#refusedProse].some((name) => this.#drawn.has(name));
  }

  clearErrors(): void {
    if (this.#errors.size > 0) this.#shownHtml = undefined;
    this.#errors.clear();
    this.#refusedProse.clear();
  }

  /** What the user has entered stays until it is stored. */
  #keepEntry(from: Control, to: Control): void {
    const { name } = from;
    const isHeld = this.#typing.has(name) || this.#saving.includes(name) || this.#refusedProse.has(name);
    if (!isHeld || to.name !== name) return;
    if (from.matches("[type=checkbox], [type=radio]")) Object.assign(to, { checked: from.matches(":checked") });
    else to.value = from.value;
  }

  /** Changes only what differs, so that focus, scrolling and a click in progress survive another user's update. */
  draw(content: HTMLElement, html: string): void {
    if (html === this.#shownHtml && content.hasChildNodes()) return;
    this.#shownHtml = this.#typing.size === 0 ? html : undefined;
    const next = document.createElement("div");
    next.innerHTML = html;
    this.#drawn.clear();
    for (const control of next.querySelectorAll<Control>("[name]")) {
      this.#drawn.set(control.name, textOf(control));
      const error = this.#errors.get(control.name);
      if (!error) continue;
      control.ariaInvalid = "true";
      (control.closest("label") ?? control).after(
        Object.assign(element("p", "dig-in-error", error), { role: "alert" }),
      );
    }
    morphdom(content, next, {
      childrenOnly: true,
      getNodeKey: (node) => (isElement(node) ? (node.getAttribute("data-key") ?? undefined) : undefined),
      onBeforeElUpdated: (from, to) => {
        if (from.isEqualNode(to) && !from.matches(HOLDS_VALUE) && !from.querySelector(HOLDS_VALUE)) return false;
        if (from.matches("details")) to.toggleAttribute("open", from.hasAttribute("open"));
        if (from.ariaBusy) to.ariaBusy = from.ariaBusy;
        if (isControl(from) && isControl(to)) this.#keepEntry(from, to);
        return true;
      },
    });
  }
}
