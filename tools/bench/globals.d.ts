/** The classic script's global, in the page that the benchmark drives. */
declare const LikelihoodLab: {
  run(
    settings: object,
    options?: { workers: number; signal?: AbortSignal },
  ): Promise<{ mean: number }>;
};
