// The part of `npm run typecheck` that checks each template against its view and its handlers.
import { mismatchedButtons } from "./package/buttons.js";
import { run, stopOn } from "./package/files.js";
import { valuesMissingFromViews } from "./package/views.js";

run(() => {
  stopOn([...valuesMissingFromViews("."), ...mismatchedButtons(".")]);
  return "Every template fits its view, and every button has a handler.";
});
