// The part of `npm run lint` that looks at more than one file at a time.
import { bareTemplateValues, rewordedKeysInTemplates, undocumentedSelfChecks } from "./lint/conventions.js";
import { importCircles } from "./lint/import-circles.js";
import { unusedKeys } from "./package/check.js";
import { run, stopOn } from "./package/files.js";

run(() => {
  stopOn([
    ...importCircles(".").map((circle) => `These imports run in a circle: ${circle}`),
    ...unusedKeys(".").map((key) => `Nothing uses the translation key ${key}`),
    ...bareTemplateValues("."),
    ...rewordedKeysInTemplates("."),
    ...undocumentedSelfChecks("."),
  ]);
  return "Imports, translation keys and templates follow the conventions.";
});
