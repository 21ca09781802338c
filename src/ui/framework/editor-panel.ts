import { t } from "../../foundry/i18n.js";
import { askQuestion } from "./ask.js";
import { Panel } from "./panel.js";

/**
 * An editor is a window that stores nothing until the user saves. Escape and the window's close button ask before they
 * discard the user's changes. An editor's own Save and Cancel buttons call `closeAtOnce` instead.
 */
export abstract class EditorPanel<View extends object> extends Panel<View> {
  #isAsking = false;

  protected abstract hasUnsavedChanges(): boolean;

  protected override closeAtOnce(): Promise<this> {
    return super.close();
  }

  override async close(): Promise<this> {
    if (!this.hasUnsavedChanges()) return this.closeAtOnce();
    if (this.#isAsking) return this;
    this.#isAsking = true;
    const answer = await askQuestion({
      title: this.title,
      text: [t("Editor.unsaved")],
      answers: { keep: t("Editor.keepEditing"), discard: t("Editor.discard") },
      cancel: false,
    });
    this.#isAsking = false;
    return answer === "discard" ? this.closeAtOnce() : this;
  }
}
