/** The options that change how the widget looks, and none of its numbers. */

import { SETTING_NAMES } from "../generated/catalog.js";

export const APPEARANCE_NAMES = ["controls", "theme"];

const THEMES = ["light", "dark", "auto"] as const;

export interface Appearance {
  theme: (typeof THEMES)[number];
  /** The controls to show, or undefined for all. */
  controls: readonly string[] | undefined;
  hasTabs: boolean;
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
  const allowed = ["none", "actions", ...SETTING_NAMES];
  const unknown = controls?.find((name) => !allowed.includes(name));
  if (unknown !== undefined)
    problems.push(`controls must list some of ${allowed.join(", ")}, not “${unknown}”.`);

  return { theme: theme ?? usualTheme, controls, hasTabs: isApp, problems };
}
