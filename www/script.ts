/** The classic script: a call of its main function with the assets which that reads. */

export interface Assets {
  /** The source of the main function, which a saved page needs. */
  main: string;
}

/** The source is also kept as a string, since a bundler will rewrite the function. */
export function callForBundlers(assets: Assets): string {
  return call(assets.main, assets);
}

/** Nothing rewrites a script inside a page, so the function can print itself. */
export function callForPages({ main, ...assets }: Assets): string {
  return call(main, assets);
}

function call(main: string, assets: object): string {
  // Neither the end of a script element nor the start of a comment may stand inside one.
  return `(${main})(${JSON.stringify(assets).replace(/<(?=\/|!--)/g, "\\u003c")})`;
}
