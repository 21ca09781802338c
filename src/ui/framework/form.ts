// This file manages the DOM of one panel. The panel is redrawn without disturbing the user, and a field's
// error is shown beside the field.
import morphdom from "morphdom";
import { isElement } from "../../foundry/interface/elements.js";
import { createElement } from "./element.js";

export type FormControl = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export const isFormControl = (target: unknown): target is FormControl =>
  isElement(target) && target.matches("input[name], select[name], textarea[name]");

const isTextField = (control: FormControl): boolean => control.matches("[type=text], textarea");

/** Returns a control's value as text. The text of a checkbox is "on" if it is ticked, and empty if it is not. */
export const readControlText = (control: FormControl): string =>
  control.matches("[type=checkbox]:not(:checked)") ? "" : control.value;

/** The current value of these elements is not in their markup, so they are updated even if the markup is unchanged. */
const VALUE_HOLDER_SELECTOR = "[name], option";

export class PanelForm {
  /**
   * The next three collections hold field names: the fields that are being typed in, the fields whose saves are in
   * progress, and the text fields whose text was refused.
   */
  readonly #typing = new Set<string>();
  readonly #saving: string[] = [];
  readonly #refused = new Set<string>();
  readonly #errors = new Map<string, string>();
  /** Maps each field's name to the value that the latest view had for it. */
  readonly #drawnValues = new Map<string, string>();
  /**
   * Holds the markup that the panel shows, so that an identical redraw can be skipped. The markup is forgotten once
   * the user touches a field, because the DOM may then differ from it.
   */
  #shownHtml: string | undefined;

  markTyping({ name }: FormControl): void {
    this.#shownHtml = undefined;
    this.#typing.add(name);
  }

  /**
   * Ends the typing in a field for which the browser fired no change event, and returns whether the value has changed
   * all the same. The browser compares with what the field showed, which may have been out of date.
   */
  leave(control: FormControl): "untouched" | "same" | "changed" {
    if (!this.#typing.delete(control.name)) return "untouched";
    if (readControlText(control) !== this.#drawnValues.get(control.name) || this.#saving.includes(control.name))
      return "changed";
    this.#setError(control);
    return "same";
  }

  /** Discards what is being typed, or was refused, in a text field. Returns true if there was anything to discard. */
  discardTyping(control: FormControl): boolean {
    const { name } = control;
    if (!isTextField(control) || !(this.#typing.delete(name) || this.#refused.has(name))) return false;
    control.value = this.#drawnValues.get(name) ?? "";
    this.#setError(control);
    return true;
  }

  markSaving({ name }: FormControl): void {
    this.#typing.delete(name);
    this.#saving.push(name);
  }

  markSaved(control: FormControl, error?: string): void {
    this.#saving.splice(this.#saving.indexOf(control.name), 1);
    this.#setError(control, error);
  }

  /** Records or clears a field's error. A text field keeps its refused text, so that the user can correct it. */
  #setError(control: FormControl, error?: string): void {
    const { name } = control;
    this.#shownHtml = undefined;
    this.#errors.delete(name);
    this.#refused.delete(name);
    if (error) this.#errors.set(name, error);
    if (error && isTextField(control)) this.#refused.add(name);
  }

  /**
   * Returns true if a field holds refused text. A field that is no longer drawn does not count, because the user
   * cannot correct it.
   */
  get holdsRefusedText(): boolean {
    return [...this.#refused].some((name) => this.#drawnValues.has(name));
  }

  listRefusedControls(content: HTMLElement): FormControl[] {
    return [...content.querySelectorAll<FormControl>("[name]")].filter(({ name }) => this.#refused.has(name));
  }

  clearErrors(): void {
    if (this.#errors.size > 0) this.#shownHtml = undefined;
    this.#errors.clear();
    this.#refused.clear();
  }

  /** Copies the user's input to the redrawn control, so that the input stays on screen until it is stored. */
  #preserveInput(from: FormControl, to: FormControl): void {
    const { name } = from;
    const isUnsaved = this.#typing.has(name) || this.#saving.includes(name) || this.#refused.has(name);
    if (!isUnsaved || to.name !== name) return;
    if (from.matches("[type=checkbox], [type=radio]")) Object.assign(to, { checked: from.matches(":checked") });
    else to.value = from.value;
  }

  /**
   * Patches only the parts of the DOM that differ, so that focus, scrolling and a click in progress survive another
   * user's update.
   */
  draw(content: HTMLElement, html: string): void {
    if (html === this.#shownHtml && content.hasChildNodes()) return;
    this.#shownHtml = this.#typing.size === 0 ? html : undefined;
    const next = document.createElement("div");
    next.innerHTML = html;
    this.#drawnValues.clear();
    for (const control of next.querySelectorAll<FormControl>("[name]")) {
      this.#drawnValues.set(control.name, readControlText(control));
      const error = this.#errors.get(control.name);
      if (!error) continue;
      control.ariaInvalid = "true";
      (control.closest("label") ?? control).after(
        Object.assign(createElement("p", "dig-in-error", error), { role: "alert" }),
      );
    }
    morphdom(content, next, {
      childrenOnly: true,
      getNodeKey: (node) => (isElement(node) ? (node.getAttribute("data-key") ?? undefined) : undefined),
      onBeforeElUpdated: (from, to) => {
        if (from.isEqualNode(to) && !from.matches(VALUE_HOLDER_SELECTOR) && !from.querySelector(VALUE_HOLDER_SELECTOR))
          return false;
        if (from.matches("details")) to.toggleAttribute("open", from.hasAttribute("open"));
        if (from.ariaBusy) to.ariaBusy = from.ariaBusy;
        if (isFormControl(from) && isFormControl(to)) this.#preserveInput(from, to);
        return true;
      },
    });
  }
}
