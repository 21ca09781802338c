// What foundry-vtt-types lacks, and what Dig In adds to Foundry's configuration.
export {};

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
}
