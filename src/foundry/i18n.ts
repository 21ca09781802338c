export type Params = Record<string, string | number>;

/** A localized sentence, as plain text: whoever shows it escapes it. */
export function t(key: string, params: Params = {}): string {
  return game.i18n.localize(`DIGIN.${key}`).replace(/{(\w+)}/g, (gap, name: string) => String(params[name] ?? gap));
}

/** The form of a sentence that suits `count` in the user's language. */
export function tn(key: string, count: number, params: Params = {}): string {
  const form = `${key}.${new Intl.PluralRules(game.i18n.lang).select(count)}`;
  return t(game.i18n.has(`DIGIN.${form}`) ? form : `${key}.other`, { count: figure(count), ...params });
}

export const figure = (value: number): string => value.toLocaleString(game.i18n.lang, { maximumFractionDigits: 1 });

export const signed = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

export const list = (items: readonly string[]): string => new Intl.ListFormat(game.i18n.lang).format(items);

export function notify(level: "info" | "warn" | "error", text: string): void {
  ui.notifications[level](foundry.utils.escapeHTML(text));
}
