/** The options that change how the widget looks, and none of its numbers. */

import { SETTING_NAMES } from "../generated/catalog.js";

const THEMES = ["light", "dark", "auto"] as const;

export interface Appearance {
  theme: (typeof THEMES)[number];
  /** The controls to show, or undefined for all. */
  controls: readonly string[] | undefined;
  hasTabs: boolean;
  hasTools: boolean;
  /** Whether the picture is hidden and the controls locked, while the class predicts. */
  isCovered: boolean;
  /** The address of the app, for links. */
  home: URL | undefined;
  /** What was wrong with the options. */
  problems: string[];
}

export function readAppearance(
  option: (name: string) => string | undefined,
  isApp: boolean,
): Appearance {
  const problems = [];
  const usualTheme = isApp ? "auto" : "light";
  const askedTheme = option("theme")?.trim().toLowerCase() ?? usualTheme;
  const theme = THEMES.find((name) => name === askedTheme);
  if (!theme) problems.push(`theme must be one of ${THEMES.join(", ")}, not “${askedTheme}”.`);

  // A bare `controls`, as on a video element, asks for all of them.
  const controls =
    option("controls")
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? undefined;
  const allowed = ["none", "actions", "tools", ...SETTING_NAMES];
  const unknown = controls?.find((name) => !allowed.includes(name));
  if (unknown !== undefined)
    problems.push(`controls must list some of ${allowed.join(", ")}, not “${unknown}”.`);

  // The app is its own home, and a link must not be able to give it another.
  const address = isApp ? undefined : option("home");
  const home = address ? webAddress(address) : undefined;
  if (address && !home) problems.push(`home must be the address of a page, not “${address}”.`);

  return {
    theme: theme ?? usualTheme,
    controls,
    hasTabs: isApp,
    hasTools: controls?.includes("tools") ?? true,
    isCovered: false,
    home,
    problems,
  };
}

function webAddress(text: string): URL | undefined {
  try {
    const address = new URL(text, document.baseURI);
    return /^(https?|file):$/.test(address.protocol) ? address : undefined;
  } catch {
    return undefined;
  }
}
