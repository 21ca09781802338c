// Checks each template against the type of its view: `setup.hbs` against `SetupView`, `cards/work.hbs` against
// `WorkCardView`. A part is checked wherever it is used.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import ts from "typescript";
import { filesIn } from "./files.js";
import { programOf } from "./names.js";

export function viewNameOf(template) {
  const words = template
    .replace(/^cards\/(.*)\.hbs$/, "$1-card")
    .replace(".hbs", "")
    .split("-");
  return `${words.map((word) => word[0].toUpperCase() + word.slice(1)).join("")}View`;
}

function typesByName(program) {
  const checker = program.getTypeChecker();
  const declarations = program
    .getRootFileNames()
    .flatMap((file) => program.getSourceFile(file).statements)
    .filter((node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node));
  return new Map(declarations.map(({ name }) => [name.text, checker.getTypeAtLocation(name)]));
}

const membersOf = (type) => (type?.isUnion() ? type.types : [type ?? []].flat());

/** One sentence for each value that a template asks for and its view lacks. */
export function valuesMissingFromViews(root) {
  const program = programOf(root);
  const checker = program.getTypeChecker();
  const views = typesByName(program);
  const missing = new Set();

  /** A scope is the `types` that the context can have, and the names that are `given` beside it. */
  function typesAt({ parts, depth, data, original }, scopes, file) {
    if (data && parts[0] !== "root") return [];
    const scope = data ? scopes[0] : scopes.at(-1 - depth);
    const names = data ? parts.slice(1) : parts;
    if (scope.given.includes(names[0])) return [];
    let { types } = scope;
    for (const name of names) {
      const properties = types.flatMap((type) => type.getProperty(name) ?? []);
      if (properties.length === 0) missing.add(`Missing value ${original} (templates/${file})`);
      types = properties.flatMap((property) => membersOf(checker.getTypeOfSymbol(property)));
    }
    return types;
  }

  function checkNode(node, scopes, file) {
    const { params = [], hash } = node;
    const named = hash?.pairs ?? [];
    const values = [...params, ...named.map(({ value }) => value)];
    if (node.type === "MustacheStatement" && params.length === 0) values.push(node.path);
    const [types] = values.map((value) => (value.type === "PathExpression" ? typesAt(value, scopes, file) : []));
    if (node.type === "PartialStatement") {
      const scope = params.length > 0 ? { types, given: [] } : scopes.at(-1);
      const given = [...scope.given, ...named.map(({ key }) => key)];
      checkTemplate(`parts/${node.name.parts.at(-1)}.hbs`, [...scopes, { ...scope, given }]);
    }
    if (node.type !== "BlockStatement") return;
    const itemsOf = (type) => membersOf(type.getNumberIndexType() ?? type.getStringIndexType());
    const inner = { with: types, each: types.flatMap(itemsOf) }[node.path.original];
    for (const child of node.program.body)
      checkNode(child, inner ? [...scopes, { types: inner, given: [] }] : scopes, file);
    for (const child of node.inverse?.body ?? []) checkNode(child, scopes, file);
  }

  function checkTemplate(file, scopes) {
    const { body } = Handlebars.parse(readFileSync(join(root, "templates", file), "utf8"));
    for (const node of body) checkNode(node, scopes, file);
  }

  for (const file of filesIn(join(root, "templates")).filter((path) => !path.startsWith("parts/"))) {
    const view = views.get(viewNameOf(file));
    // Every window is told whether its user is a GM.
    if (view) checkTemplate(file, [{ types: [view], given: file.startsWith("cards/") ? [] : ["gm"] }]);
    else missing.add(`Missing type ${viewNameOf(file)} (templates/${file})`);
  }
  return [...missing];
}
