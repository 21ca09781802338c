// Handlebars for the headless table's tabs. Each has its own helpers, but a template is parsed once for all of them.
import Handlebars from "handlebars";

const parsed = new Map();

function specificationOf(text) {
  if (!parsed.has(text)) parsed.set(text, new Function(`return ${Handlebars.precompile(text)}`));
  return parsed.get(text)();
}

export const SharedHandlebars = {
  create() {
    const handlebars = Handlebars.create();
    handlebars.compile = (text) => handlebars.template(specificationOf(text));
    return handlebars;
  },
};
