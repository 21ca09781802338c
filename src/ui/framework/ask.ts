import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { type Actions, type Fields, Panel } from "./panel.js";

interface Question<Answer extends string> {
  title: string;
  /** Paragraphs of plain text. A function is asked again whenever something changes, and gives null once the question is moot. */
  text: string[] | (() => string[] | null);
  /** The buttons' labels, the main one first. */
  answers: Record<Answer, string>;
  /** What the button that gives no answer says. */
  cancel?: string;
  /** A number to type, and how to read it. */
  field?: { label: string; read: (text: string) => number; value?: number };
}

interface AskView extends Question<string> {
  text: string[];
  value: number | undefined;
}

const paragraphsOf = ({ text }: Question<string>): string[] | null => (Array.isArray(text) ? text : text());

class Dialog<Answer extends string> extends Panel<AskView> {
  value: number | undefined;

  constructor(
    readonly question: Question<Answer>,
    readonly resolve: (answer: Answer | null) => void,
  ) {
    super({
      key: `ask-${foundry.utils.randomID()}`,
      template: template("ask"),
      icon: "circle-question",
      position: { width: 420 },
      stacks: true,
      dependsOn: ["occupants", "sheets"],
    });
    this.value = question.field?.value;
  }

  override get title(): string {
    return this.question.title;
  }

  protected override readonly fields: Fields = { value: (text) => (this.value = this.question.field?.read(text)) };

  protected override readonly actions: Actions = {
    cancel: () => this.close(),
    answer: (answer) => {
      if (this.question.field && this.value === undefined) refuse("needs-number");
      this.resolve(answer as Answer);
      return this.close();
    },
  };

  protected override view(): AskView {
    return {
      cancel: t("Common.cancel"),
      ...this.question,
      text: paragraphsOf(this.question) ?? [t("Common.moot")],
      value: this.value,
    };
  }

  override close(...options: Parameters<Panel["close"]>): Promise<this> {
    this.resolve(null);
    return super.close(...options);
  }
}

async function put<Answer extends string>(
  question: Question<Answer>,
): Promise<{ answer: Answer | null; value: number | undefined }> {
  let resolve: (answer: Answer | null) => void = () => undefined;
  const answered = new Promise<Answer | null>((settle) => (resolve = settle));
  const dialog = await new Dialog(question, resolve).show();
  dialog.focus();
  const answer = await answered;
  if (answer !== null && !paragraphsOf(question)) refuse("moved-on");
  return { answer, value: dialog.value };
}

/** Null if it is dismissed. */
export const ask = async <Answer extends string>(question: Question<Answer>): Promise<Answer | null> =>
  (await put(question)).answer;

/** The title is also what the button says. */
export const confirm = async (deed: string, text: Question<string>["text"]): Promise<boolean> =>
  (await ask({ title: deed, text, answers: { yes: deed } })) !== null;

export async function askNumber(
  title: string,
  text: string,
  field: NonNullable<Question<string>["field"]>,
): Promise<number | undefined> {
  const { answer, value } = await put({ title, text: [text], field, answers: { ok: t("Common.ok") } });
  return answer ? value : undefined;
}
