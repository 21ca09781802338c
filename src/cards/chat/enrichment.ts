/**
 * Foundry would turn `[[…]]` or `@Thing[…]` in a name into a roll or a link. It looks at one text node at a time, so an
 * empty element inside the pattern prevents that.
 */
export const preventEnrichment = (html: string): string => html.replace(/\[(?=\[)|@(?=\w+\[)/g, "$&<span></span>");
