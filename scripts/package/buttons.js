// Checks the buttons in each template against their handlers: `data-do` against the `actions` of the windows that
// show the template, and `data-card` against the `buttons` of the card types that use it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { filesIn } from "./files.js";
import { programOf } from "./names.js";
import { viewNameOf } from "./views.js";

/** A part that both windows and cards use writes `data-{{../press}}` for the attribute's name. */
const BUTTON = /data-(?:do|card|{{[./]*press}})="(\w+)"/g;
const PART = /{{> *dig-in\.(\w+)/g;

/** Lists the buttons of a template and of the parts that it includes. */
function listButtons(root, file) {
  const text = readFileSync(join(root, "templates", file), "utf8");
  const inParts = [...text.matchAll(PART)].flatMap(([, part]) => listButtons(root, `parts/${part}.hbs`));
  return [...[...text.matchAll(BUTTON)].map(([, name]) => name), ...inParts];
}

function findNodes(node, matches) {
  const found = matches(node) ? [node] : [];
  ts.forEachChild(node, (child) => void found.push(...findNodes(child, matches)));
  return found;
}

/** Finds the value that a window's class gives its `actions`, as a field or in its constructor. */
function findActions(windowClass) {
  const field = windowClass.members.find(({ name }) => name?.getText() === "actions");
  const isAssignment = (node) => ts.isBinaryExpression(node) && node.left.getText() === "this.actions";
  return field?.initializer ?? findNodes(windowClass, isAssignment)[0]?.right;
}

const propertyOf = (literal, name) => literal.properties.find((one) => one.name?.getText() === name)?.initializer;

/** Returns the handlers' names by the name of their template's view, and the names that every window shares. */
function listHandlers(program) {
  const checker = program.getTypeChecker();
  const keysOf = (node) =>
    node
      ? checker
          .getTypeAtLocation(node)
          .getProperties()
          .map(({ name }) => name)
      : [];
  const byView = new Map();
  const shared = [];
  const add = (view, handlers) => byView.set(view, [...(byView.get(view) ?? []), ...keysOf(handlers)]);

  function visit(node) {
    const base = ts.isClassDeclaration(node) && node.heritageClauses?.[0].types[0];
    if (base && ["Panel", "Page", "EditorPage", "Prompt", "StandalonePanel"].includes(base.expression.getText()))
      add(base.typeArguments[0].getText(), findActions(node));
    if (ts.isVariableDeclaration(node) && node.type?.getText() === "SharedActions")
      shared.push(...keysOf(node.initializer));
    if (ts.isVariableDeclaration(node) && node.type?.getText().startsWith("CardType<")) {
      const template = propertyOf(node.initializer, "template").text;
      add(viewNameOf(`cards/${template}.hbs`), propertyOf(node.initializer, "buttons"));
    }
    ts.forEachChild(node, visit);
  }

  for (const file of program.getRootFileNames()) visit(program.getSourceFile(file));
  return { byView, shared };
}

/** Returns one sentence for each button that has no handler, and for each handler that has no button. */
export function mismatchedButtons(root) {
  const { byView, shared } = listHandlers(programOf(root));
  const templates = filesIn(join(root, "templates")).filter((path) => !path.startsWith("parts/"));
  return templates.flatMap((file) => {
    const buttons = new Set(listButtons(root, file));
    const handlers = new Set(byView.get(viewNameOf(file)));
    const isHandled = (name) => handlers.has(name) || (!file.startsWith("cards/") && shared.includes(name));
    return [
      ...[...buttons]
        .filter((name) => !isHandled(name))
        .map((name) => `No handler for the button ${name} (templates/${file})`),
      ...[...handlers]
        .filter((name) => !buttons.has(name))
        .map((name) => `No button for the handler ${name} (templates/${file})`),
    ];
  });
}
