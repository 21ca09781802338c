export interface TokenAction {
  id: string;
  icon: string;
  label: string;
  /** If this is true, the HUD button runs the action for every selected token at once. */
  forGroup?: boolean;
  run(): unknown;
}
