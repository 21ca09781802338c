import { t } from "../../foundry/i18n.js";
import { askQuestion } from "./ask.js";
import { Page } from "./main-window.js";

/**
 * An editor is a page that stores nothing until the user saves. Escape, Back, a tab and the window's close button ask
 * before they discard the user's changes. An editor's own Save and Cancel buttons call `closeAtOnce` instead.
 */
export abstract class EditorPage<View extends object> extends Page<View> {
  #isAsking = false;

  protected abstract hasUnsavedChanges(): boolean;

  override async confirmClose(): Promise<boolean> {
    if (!this.hasUnsavedChanges()) return true;
    if (this.#isAsking) return false;
    this.#isAsking = true;
    const answer = await askQuestion({
      title: this.title,
      text: () => (this.host ? [t("Editor.unsaved")] : null),
      answers: { keep: t("Editor.keepEditing"), discard: t("Editor.discard") },
      cancel: false,
    });
    this.#isAsking = false;
    return answer === "discard";
  }
}
