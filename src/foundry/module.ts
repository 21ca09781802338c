export const MODULE_ID = "dig-in";

export const template = (name: string): string => `modules/${MODULE_ID}/templates/${name}.hbs`;

export const asset = (name: string): string => `modules/${MODULE_ID}/assets/${name}.svg`;
