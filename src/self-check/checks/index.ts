import type { Checks } from "../bench.js";
import { platform } from "./platform.js";

export const CHECKS: Checks = { ...platform };
