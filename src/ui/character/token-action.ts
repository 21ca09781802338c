export interface TokenAction {
  id: string;
  icon: string;
  label: string;
  /** Every selected token can do it at once. */
  forGroup?: boolean;
  run(): unknown;
}
