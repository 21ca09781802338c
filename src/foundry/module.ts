export const MODULE_ID = "dig-in";

/** Returns the path from which Foundry serves one of the module's templates. */
export const template = (name: string): string => `modules/${MODULE_ID}/templates/${name}.hbs`;

/** Returns the path from which Foundry serves one of the module's pictures. */
export const asset = (name: string): string => `modules/${MODULE_ID}/assets/${name}.svg`;
