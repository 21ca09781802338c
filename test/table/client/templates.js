import { strict } from "./strict.js";

/** `foundry.applications.handlebars`. Of Foundry's helpers there is only `localize`; a system adds its own. */
export function createTemplates(env, { Handlebars, readText, system }) {
  const handlebars = Handlebars?.create();
  const compiled = new Map();
  handlebars?.registerHelper("localize", (key, { hash }) => {
    const { i18n } = env.game;
    return Object.keys(hash).length > 0 ? i18n.format(String(key), hash) : i18n.localize(String(key));
  });
  handlebars?.registerHelper(system.helpers ?? {});

  async function load(path, name = path) {
    if (!compiled.has(path)) compiled.set(path, env.track(readText(path).then((text) => handlebars.compile(text))));
    const template = await compiled.get(path);
    handlebars.registerPartial(name, template);
    return template;
  }

  const runtime = { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };
  return strict("foundry.applications.handlebars", {
    renderTemplate: async (path, context = {}) => (await load(path))(context, runtime),
    loadTemplates: (paths) =>
      Promise.all(Object.entries(paths).map(([name, path]) => load(path, Array.isArray(paths) ? path : name))),
  });
}
