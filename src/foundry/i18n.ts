import type english from "../../lang/en.json";

type PathsIn<Tree> = {
  [Name in keyof Tree & string]: Tree[Name] extends string ? Name : `${Name}.${PathsIn<Tree[Name]>}`;
}[keyof Tree & string];

type Between<Path, Head extends string, Tail extends string> = Path extends `${Head}${infer Middle}${Tail}`
  ? Middle
  : never;

/** A key is a string's path in the language file, without the leading `DIGIN`. */
export type Key = PathsIn<(typeof english)["DIGIN"]>;

/** This type lists everything that can follow `Group.` in a key. */
export type KeyIn<Group extends string> = Between<Key, `${Group}.`, "">;

/** A plural key has the plural forms of one sentence under it. */
type PluralKey = Between<Key, "", ".other">;

export type Params = Record<string, string | number>;

/**
 * Creates a formatter on first use and caches it, because formatters are slow to create and many page loads need few of
 * them. The cache cannot go stale, because a change of language reloads the page.
 */
function createLazyFormatter<Format>(createFormat: (lang: string) => Format): () => Format {
  let cached: Format | undefined;
  return () => (cached ??= createFormat(game.i18n.lang));
}

const getPluralRules = createLazyFormatter((lang) => new Intl.PluralRules(lang));
const getNumberFormat = createLazyFormatter((lang) => new Intl.NumberFormat(lang, { maximumFractionDigits: 2 }));
const getListFormat = createLazyFormatter((lang) => new Intl.ListFormat(lang));
const getAlternativesFormat = createLazyFormatter((lang) => new Intl.ListFormat(lang, { type: "disjunction" }));

/** Returns the key with its `DIGIN` prefix, for texts that Foundry localizes itself. */
export const fullKey = (key: Key): string => `DIGIN.${key}`;

let wordingSections: string[] = [];

/**
 * Selects a game system's own terms. After this call, a sentence under `Wording.<section>` replaces the usual one with
 * the same key.
 */
export function setWordingSections(sections: string[]): void {
  wordingSections = sections;
}

const findRewordedPath = (path: string): string | undefined =>
  wordingSections.map((section) => `Wording.${section}.${path}`).find((reworded) => game.i18n.has(`DIGIN.${reworded}`));

export const isReworded = (path: string): boolean => !!findRewordedPath(path);

const getSentence = (path: string): string => game.i18n.localize(`DIGIN.${findRewordedPath(path) ?? path}`);

const formatSentence = (path: string, params: Params = {}): string =>
  getSentence(path).replace(/{(\w+)}/g, (placeholder, name: string) => String(params[name] ?? placeholder));

/** Returns a localized sentence as plain text. The code that displays the sentence must escape it. */
export const t: (key: Key, params?: Params) => string = formatSentence;

/** Returns the name for an id that an adapter defines, or the id itself if Dig In has no name for it. */
export function translateOrKeep(
  group: "DamageType" | "SaveKind" | `Sheet.${"field" | "followUp" | "lasting"}`,
  id: string,
): string {
  const key = `DIGIN.${group}.${id}`;
  return /^\w+$/.test(id) && game.i18n.has(key) ? game.i18n.localize(key) : id;
}

/** Returns the plural form of a sentence that suits `count` in the user's language. */
export function tn(key: PluralKey, count: number, params: Params = {}): string {
  const form = `${key}.${getPluralRules().select(count)}`;
  return formatSentence(game.i18n.has(`DIGIN.${form}`) ? form : `${key}.other`, {
    count: formatNumber(count),
    ...params,
  });
}

export const formatNumber = (value: number): string => getNumberFormat().format(value);

export const formatSigned = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

export const formatList = (items: readonly string[]): string => getListFormat().format(items);

export const formatNames = (named: readonly { name: string }[]): string => formatList(named.map(({ name }) => name));

export const formatAlternatives = (items: readonly string[]): string => getAlternativesFormat().format(items);

/** Joins whole sentences or labels into one text, for places where markup cannot keep them apart. */
export const joinSentences = (texts: readonly string[]): string =>
  texts.reduce((first, second) => t("Common.inTurn", { first, second }));
