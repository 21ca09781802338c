// The part of `npm run typecheck` that checks each template against the type of its view.
import { run, stopOn } from "./package/files.js";
import { valuesMissingFromViews } from "./package/views.js";

run(() => {
  stopOn(valuesMissingFromViews("."));
  return "Every template fits its view.";
});
