import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { template } from "../../foundry/module.js";
import type { Actions, Fields } from "./panel.js";
import { Prompt } from "./prompt.js";

interface Question<Answer extends string> {
  title: string;
  /**
   * The text is a list of plain-text paragraphs. If it is a function, the function is called again whenever something
   * changes, and returns null once the question no longer applies. The dialog then closes by itself.
   */
  text: string[] | (() => string[] | null);
  /** Each answer maps to the label of its button. The main button comes first. */
  answers: Record<Answer, string>;
  /** This is the label of the button that closes the dialog without an answer, or false for no such button. */
  cancel?: string | false;
  /** If this is set, the dialog has a checkbox for something further to do along with the answer. */
  option?: { label: string; on: boolean } | false;
  /** A question that the user did not bring about leaves the focus alone, so that their typing cannot answer it. */
  isUnprompted?: boolean;
  /** If this is set, the dialog has a field for a number, which `read` parses. */
  field?: { label: string; read: (text: string) => number; value?: number };
}

interface AskView extends Question<string> {
  text: string[];
  value: number | undefined;
  isTicked: boolean;
}

const resolveQuestionText = ({ text }: Question<string>): string[] | null => (Array.isArray(text) ? text : text());

class QuestionDialog<Answer extends string> extends Prompt<AskView> {
  protected override readonly isCentredWhenAlone = true;
  value: number | undefined;
  isTicked: boolean;

  constructor(
    readonly question: Question<Answer>,
    readonly resolve: (answer: Answer | null) => void,
  ) {
    super({
      key: "ask",
      subject: foundry.utils.randomID(),
      template: template("ask"),
      isUnprompted: question.isUnprompted,
      dependsOn: ["occupants", "sheets"],
    });
    this.value = question.field?.value;
    this.isTicked = !!question.option && question.option.on;
  }

  override get title(): string {
    return this.question.title;
  }

  protected override readonly fields: Fields = {
    value: (text) => (this.value = this.question.field?.read(text)),
    option: (text) => (this.isTicked = !!text),
  };

  protected override readonly actions: Actions = {
    cancel: () => this.close(),
    answer: (answer) => {
      if (this.question.field && this.value === undefined) refuse("needs-number");
      this.resolve(answer as Answer);
      return this.close();
    },
  };

  protected override view(): AskView | null {
    const text = resolveQuestionText(this.question);
    return text && { cancel: t("Common.cancel"), ...this.question, text, value: this.value, isTicked: this.isTicked };
  }

  /** The focus skips the checkbox, so that Enter gives the main answer. */
  override focus(): void {
    if (this.question.isUnprompted) return;
    this.element.querySelector<HTMLElement>(":is([type=text], button)")?.focus();
  }

  override onClosed(hasLostSubject: boolean): void {
    if (hasLostSubject) showNotification("info", t("Common.moot", { question: this.question.title }));
    this.resolve(null);
  }
}

/** Opens the dialog and waits for the user. Throws a refusal if the question no longer applies. */
export async function showQuestion<Answer extends string>(
  question: Question<Answer>,
): Promise<{ answer: Answer | null; value: number | undefined; isTicked: boolean }> {
  if (!resolveQuestionText(question)) refuse("moved-on");
  let resolve: (answer: Answer | null) => void = () => undefined;
  const answered = new Promise<Answer | null>((settle) => (resolve = settle));
  const dialog = await new QuestionDialog(question, resolve).show();
  if (dialog.isShown) dialog.focus();
  const answer = await answered;
  if (answer !== null && !resolveQuestionText(question)) refuse("moved-on");
  return { answer, value: dialog.value, isTicked: dialog.isTicked };
}

/** Asks the user a question. Returns the chosen answer, or null if the user closes the dialog. */
export const askQuestion = async <Answer extends string>(question: Question<Answer>): Promise<Answer | null> =>
  (await showQuestion(question)).answer;

/** Asks the user to confirm an action. The action's label is both the dialog's title and the text of its button. */
export const askToConfirm = async (actionLabel: string, text: Question<string>["text"]): Promise<boolean> =>
  (await askQuestion({ title: actionLabel, text, answers: { yes: actionLabel } })) !== null;

export async function askNumber(
  title: string,
  text: string,
  field: NonNullable<Question<string>["field"]>,
): Promise<number | undefined> {
  const { answer, value } = await showQuestion({ title, text: [text], field, answers: { ok: t("Common.ok") } });
  return answer ? value : undefined;
}
