/** The classic script, put together from its code and what that reads. */

/**
 * A saved page needs the script's own source. That is kept as a string beside the code, where no
 * bundler will rewrite it.
 */
export function call(assets: { code: string }): string {
  // Neither the end of a script element nor the start of a comment may stand inside one.
  const text = JSON.stringify(assets).replace(/<(?=\/|!--)/g, "\\u003c");
  return `(function(likelihoodLabAssets){${assets.code}return api})(${text})`;
}
