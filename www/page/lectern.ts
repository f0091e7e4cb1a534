/** What a lecturer adds around a widget: lessons, tools, full screen, and manners in a deck. */

import { freshSeed } from "../generated/core.js";
import { atStep, type Lesson, nextPlace, withoutLesson } from "../state/lesson.js";
import { baseOf, type Sources } from "../state/opening.js";
import { type Place, sceneOf, type State, withOption } from "../state/state.js";
import { type Appearance, readAppearance } from "./appearance.js";
import { takeInData } from "./data/intake.js";
import { isInDeck, shareKeys, sharePointer } from "./host/deck.js";
import { Mirror } from "./host/mirror.js";
import { Visibility } from "./host/visibility.js";
import { Guide } from "./lessons/guide.js";
import { lessonsFor } from "./lessons/lesson.js";
import type { Shared } from "./share/addresses.js";
import { openShare } from "./share/dialog.js";
import { Toolbar } from "./toolbar.js";
import type { Widget } from "./widget.js";

export class Lectern {
  readonly #lab: HTMLElement;
  readonly #widget: Widget;
  readonly #sources: () => Sources;
  readonly #guide = new Guide({
    move: (direction) => this.#move(direction),
    leave: () => {
      this.#widget.store.apply({ state: withoutLesson(this.#widget.store.state) });
    },
  });
  readonly #toolbar: Toolbar;
  readonly #mirror: Mirror;
  /** The one that the state names. */
  #lesson: Lesson | undefined;
  /** The scene whose curves are pinned. */
  #pinned: string | undefined;
  #isPresenting = false;

  constructor(lab: HTMLElement, widget: Widget, sources: () => Sources) {
    [this.#lab, this.#widget, this.#sources] = [lab, widget, sources];
    const { signal, store, controls } = widget;
    const isApp = widget.appearance.hasTabs;
    this.#toolbar = this.#makeToolbar();
    (isApp ? widget.top : controls.panel).append(this.#toolbar.element);
    widget.top.after(this.#guide.element);
    const area = isApp ? document.documentElement : widget.element;
    this.#mirror = new Mirror(lab, area, store, signal);

    const onVisibility = (): void => {
      widget.isShown = visibility.isShown;
      if (visibility.isShown) return;
      // What lies in the top layer would stay over the next slide.
      for (const dialog of widget.element.querySelectorAll("dialog")) dialog.close();
      this.#present(false);
    };
    const visibility = new Visibility(lab, onVisibility, signal);
    widget.isShown = visibility.isShown;

    takeInData(lab, area, widget, () => visibility.isShown);
    shareKeys(area, lab, () => controls.data?.hasTally ?? false, signal);
    sharePointer(widget.element, lab, () => store.state.lesson !== undefined, signal);
    const onKey = (event: KeyboardEvent): void => {
      const isOurs = isApp || this.#isPresenting;
      if (!isInDeck(lab) && isOurs) this.#toolbar.onKey(event);
      // The clicker belongs to the deck, whose next slide must then be seen.
      else if (this.#isPresenting && /^(Page|Arrow| $)/.test(event.key)) this.#present(false);
    };
    document.addEventListener("keydown", onKey, { signal });
    const onFullScreen = (): void => {
      this.#present(lab.matches(":fullscreen"));
    };
    lab.addEventListener("fullscreenchange", onFullScreen, { signal });
  }

  /** Shows the state's lesson, and returns how the widget is to look. */
  show(state: State): Appearance {
    const { lesson: place } = state;
    if (this.#lesson?.name !== place?.name)
      this.#lesson = place && lessonsFor(this.#lab).find(({ name }) => name === place.name);
    const step = place && this.#lesson?.steps[place.index];
    this.#guide.show(this.#lesson, place);
    if (step) this.#widget.element.classList.add("teaches");

    const option = (name: string): string | undefined => this.#option(state, name);
    const given = readAppearance(option, this.#widget.appearance.hasTabs);
    this.#toolbar.element.hidden = !given.hasTools;
    return {
      ...given,
      controls: given.controls ?? step?.controls?.split(/[\s,]+/),
      isCovered: step !== undefined && step.isCovered && !place?.isRevealed,
    };
  }

  /** Call it when new settings are on show. */
  onShown(): void {
    if (this.#pinned !== undefined && this.#pinned !== this.#scene()) this.#pin(false);
    this.#updateTools();
    this.#mirror.send();
  }

  #option(state: State, name: string): string | undefined {
    return state.options[name] ?? this.#lab.getAttribute(name) ?? undefined;
  }

  #makeToolbar(): Toolbar {
    const widget = this.#widget;
    const { store } = widget;
    return new Toolbar({
      lessons: () => lessonsFor(this.#lab),
      openLesson: (lesson) => {
        this.#lesson = lesson;
        this.#goTo(lesson, { index: 0, isRevealed: false });
      },
      step: (direction) => this.#move(direction),
      symbols: () => store.run.symbols(),
      pin: () => {
        this.#pin(this.#pinned === undefined);
      },
      theme: () => {
        store.apply({ state: withOption(store.state, "theme", widget.isDark ? "light" : "dark") });
      },
      share: () => {
        openShare(widget.element, () => this.#shared());
      },
      present: () => {
        this.#present(!this.#isPresenting);
      },
      newSample: () => {
        const hasSeed = store.run.controls().some(({ name }) => name === "seed");
        if (hasSeed && !widget.appearance.isCovered) store.edit([["seed", String(freshSeed())]]);
      },
    });
  }

  /** Whether there was a lesson to move through. */
  #move(direction: 1 | -1): boolean {
    const [lesson, from] = [this.#lesson, this.#widget.store.state.lesson];
    const place = lesson && from && nextPlace(lesson, from, direction);
    if (place) this.#goTo(lesson, place);
    return lesson !== undefined;
  }

  /** Also on Reveal, since an answer is true only of its own settings. */
  #goTo(lesson: Lesson, place: Omit<Place, "name">): void {
    const { store } = this.#widget;
    store.apply(atStep(store.state, lesson, place, baseOf(this.#sources())));
  }

  #updateTools(): void {
    this.#toolbar.update({
      pin: this.#pinned !== undefined,
      theme: this.#widget.isDark,
      present: this.#isPresenting,
    });
  }

  #scene(): string {
    return sceneOf(this.#widget.store.state.shown.settings);
  }

  #pin(isPinned: boolean): void {
    this.#pinned = isPinned ? this.#scene() : undefined;
    this.#widget.chart.pin(isPinned);
    this.#updateTools();
  }

  #present(isPresenting: boolean): void {
    this.#isPresenting = isPresenting;
    this.#widget.element.classList.toggle("presenting", isPresenting);
    this.#updateTools();
    // Where full screen is not allowed, the larger type is still of use.
    if (!document.fullscreenEnabled || isPresenting === this.#lab.matches(":fullscreen")) return;
    (isPresenting ? this.#lab.requestFullscreen() : document.exitFullscreen()).catch(
      () => undefined,
    );
  }

  #shared(): Shared {
    const { store, appearance, isDark } = this.#widget;
    const isPage = appearance.hasTabs && /^(https?|file):$/.test(location.protocol);
    const [theme, controls] = ["theme", "controls"].map((name) => this.#option(store.state, name));
    return {
      setup: store.setup,
      state: { ...store.state, options: { theme: theme && appearance.theme, controls } },
      lesson: this.#lesson,
      lessons: lessonsFor(this.#lab),
      isDark,
      home: appearance.home ?? (isPage ? new URL(location.href) : undefined),
    };
  }
}
