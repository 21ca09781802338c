// The shell is always bundled, and the bundler fills this in.
const DOUBLES = import.meta.glob("../systems/*.js", { eager: true, import: "default" });

export const systemById = (id) => DOUBLES[`../systems/${id}.js`];
