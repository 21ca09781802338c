export interface TokenAction {
  id: string;
  icon: string;
  label: string;
  /** If this is true, the HUD button runs the action for every selected token at once. */
  forGroup?: boolean;
  /**
   * If this is true, only the character's page offers the action, because it has nothing to do with where the token is.
   */
  isOffHud?: boolean;
  run(): unknown;
}
