/** What a lecturer adds around a widget: lessons, tools, full screen, and manners in a deck. */

import { OwnData } from "../engine/own-data.js";
import { freshSeed } from "../generated/core.js";
import type { Appearance } from "./appearance.js";
import { takeInData } from "./data-intake.js";
import { isInDeck, returnFocus, shareKeys } from "./host/deck.js";
import { Mirror, type Snapshot } from "./host/mirror.js";
import { Visibility } from "./host/visibility.js";
import { Guide } from "./lessons/guide.js";
import { lessonsFor } from "./lessons/lesson.js";
import { opening } from "./lessons/opening.js";
import type { Shared } from "./share/addresses.js";
import { openShare } from "./share/dialog.js";
import { Toolbar } from "./toolbar.js";
import type { Widget } from "./widget.js";

export class Lectern {
  readonly #lab: HTMLElement;
  readonly #widget: Widget;
  readonly #guide = new Guide(() => {
    this.#showStep();
  });
  /** The element's own settings, on which a step builds unless it names a scene. */
  readonly #base: () => [string, string][];
  readonly #toolbar: Toolbar;
  readonly #mirror: Mirror;
  /** As the element and the link gave it, before any lesson or tool. */
  #given: Appearance;
  #theme: "light" | "dark" | undefined;
  /** The scene whose curves are pinned. */
  #pinned: string | undefined;
  #isPresenting = false;
  /** The `data` of the step that was last shown. */
  #stepData: string | undefined;

  constructor(lab: HTMLElement, widget: Widget, base: () => [string, string][]) {
    this.#base = base;
    const { signal, store, controls } = widget;
    [this.#lab, this.#widget, this.#given] = [lab, widget, widget.appearance];
    this.#toolbar = new Toolbar({
      lessons: () => lessonsFor(lab),
      openLesson: (lesson) => {
        this.#guide.show(lesson);
        this.#showStep();
      },
      step: (direction) => {
        this.#guide.move(direction);
        return this.#guide.lesson !== undefined;
      },
      symbols: () => store.run.symbols(),
      pin: () => {
        this.#pin(this.#pinned === undefined);
      },
      theme: () => {
        this.#theme = widget.isDark ? "light" : "dark";
        this.#refresh();
      },
      share: () => {
        openShare(widget.element, () => this.#shared());
      },
      present: () => {
        this.#present(!this.#isPresenting);
      },
      newSample: () => {
        if (!controls.isLocked && store.run.controls().some(({ name }) => name === "seed"))
          store.edit([["seed", String(freshSeed())]]);
      },
    });
    widget.top.after(this.#guide.element);
    this.#mirror = new Mirror(
      lab,
      () => this.#snapshot(),
      (snapshot) => {
        this.#follow(snapshot);
      },
      signal,
    );
    const onVisibility = (): void => {
      widget.isShown = visibility.isShown;
      if (visibility.isShown) return;
      // What lies in the top layer would stay over the next slide.
      for (const dialog of widget.element.querySelectorAll("dialog")) dialog.close();
      this.#present(false);
    };
    const visibility = new Visibility(lab, onVisibility, signal);
    widget.isShown = visibility.isShown;

    const isApp = this.#given.hasTabs;
    const area = isApp ? document.documentElement : widget.element;
    const field = (isForFile: boolean): typeof controls.data => {
      if (isForFile && !controls.data) store.edit([["scene", "data"]]);
      return controls.data;
    };
    takeInData(area, field, () => isApp || controls.data !== undefined, signal);
    shareKeys(area, lab, signal);
    returnFocus(widget.element, lab, signal);
    const onKey = (event: KeyboardEvent): void => {
      const isOurs = isApp || this.#isPresenting;
      if (!isInDeck(lab) && isOurs) this.#toolbar.onKey(event);
      // The clicker belongs to the deck, whose next slide must then be seen.
      else if (this.#isPresenting && /^(Page|Arrow| $)/.test(event.key)) this.#present(false);
    };
    document.addEventListener("keydown", onKey, { signal });
    for (const type of ["pointerdown", "keydown", "input", "change", "click", "drop"]) {
      area.addEventListener(type, () => (this.#mirror.isInUse = true), { signal, capture: true });
    }
    lab.addEventListener(
      "fullscreenchange",
      () => {
        this.#present(lab.matches(":fullscreen"));
      },
      { signal },
    );
  }

  /** The options that a link needs, to show what is shown. */
  get looks(): [string, string][] {
    const { lesson, index, showsAnswer } = this.#guide;
    const theme = this.#theme ?? this.#given.named.theme;
    const options = {
      ...this.#given.named,
      theme,
      lesson: lesson?.name,
      step: lesson && String(index + 1),
      answer: showsAnswer ? "shown" : undefined,
    };
    return Object.entries(options).filter(
      (pair): pair is [string, string] => pair[1] !== undefined,
    );
  }

  /** Takes in the element's options. If they name a lesson's step, returns its settings. */
  open(appearance: Appearance, isNewLesson: boolean): Map<string, string> | undefined {
    if (appearance.named.theme !== this.#given.named.theme) this.#theme = undefined;
    this.#given = appearance;
    if (isNewLesson) {
      this.#guide.show(...opening(this.#lab, appearance), appearance.showsAnswer);
      this.#stepData = this.#guide.settings?.get("data");
    }
    this.#dress();
    return this.#guide.settings;
  }

  /** A step's settings, on top of the element's unless it names a scene. */
  based(step: Map<string, string>): [string, string][] {
    return [
      ...(step.has("scene") ? [] : this.#base().filter(([name]) => name !== "data")),
      ...step,
    ];
  }

  /** Call it after each change of settings. */
  onSettings(): void {
    if (this.#pinned !== undefined && this.#pinned !== this.#scene()) this.#pin(false);
    this.#mirror.send();
  }

  /** Also on Reveal, since an answer is true only of its own settings. */
  #showStep(): void {
    this.#given = { ...this.#given, problems: [] };
    this.#dress();
    const { settings } = this.#guide;
    const { store } = this.#widget;
    const hasSameData = settings?.get("data") === this.#stepData;
    this.#stepData = settings?.get("data");
    if (!settings) {
      store.edit([]);
      return;
    }
    const edits = this.based(settings);
    if (hasSameData && store.data) {
      // What the class has entered stays, with the way to read it, until a step brings other data.
      const isDataScene = new Map(edits).get("scene") === "data";
      const reading = store.setup.chosen.filter(
        ([name]) => ["column", "decimal"].includes(name) && isDataScene,
      );
      store.reset([...reading, ...edits.filter(([name]) => name !== "data")]);
    } else {
      store.reset(edits);
    }
  }

  #snapshot(): Snapshot {
    const [{ chosen, data }, { lesson, index, showsAnswer }] = [
      this.#widget.store.setup,
      this.#guide,
    ];
    return {
      settings: chosen,
      data: data?.content,
      lesson: lesson && [lesson.name, index, showsAnswer],
    };
  }

  #follow({ settings, data, lesson }: Snapshot): void {
    this.#guide.show(
      lessonsFor(this.#lab).find(({ name }) => name === lesson?.[0]),
      lesson?.[1],
      lesson?.[2],
    );
    this.#dress();
    const { store } = this.#widget;
    const own =
      data === store.data?.content ? store.data : data === undefined ? null : new OwnData(data);
    store.reset(settings, own);
  }

  #refresh(): void {
    this.#dress();
    this.#widget.store.edit([]);
  }

  /** Lays the lesson's and the tools' choices over the given appearance. */
  #dress(): void {
    const [widget, given, { step, hidesAnswer }] = [this.#widget, this.#given, this.#guide];
    const controls =
      step?.controls === undefined || given.controls
        ? given.controls
        : step.controls.split(/[\s,]+/);
    widget.appearance = {
      ...given,
      theme: this.#theme ?? given.theme,
      controls,
      hasTools: !given.hasTabs && (given.controls?.includes("tools") ?? true),
    };
    const isCovered = hidesAnswer && (step?.isCovered ?? false);
    widget.element.classList.toggle("covered", isCovered);
    widget.controls.isLocked = isCovered;
    if (step) widget.element.classList.add("teaches");
    const place = given.hasTabs ? widget.top : widget.controls.panel;
    if (this.#toolbar.element.parentNode !== place) place.append(this.#toolbar.element);
    this.#toolbar.element.hidden = !(given.controls?.includes("tools") ?? true);
    this.#updateTools();
  }

  #updateTools(): void {
    this.#toolbar.update({
      pin: this.#pinned !== undefined,
      theme: this.#widget.isDark,
      present: this.#isPresenting,
    });
  }

  #scene(): string {
    return this.#widget.store.setup.chosen.find(([name]) => name === "scene")?.[1] ?? "wilks";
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
    const { home, hasTabs } = this.#given;
    const isPage = hasTabs && /^(https?|file):$/.test(location.protocol);
    const address = home ?? (isPage ? new URL(location.href) : undefined);
    return {
      setup: this.#widget.store.shown,
      looks: this.looks,
      lesson: this.#guide.lesson,
      ownLessons: lessonsFor(this.#lab).filter(({ isOwn }) => isOwn),
      isDark: this.#widget.isDark,
      home: address,
    };
  }
}
