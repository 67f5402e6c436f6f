// Runs in the page for pages.py: moves the controls, and reports what it sees.
{
  const SLACK = 2; // pixels

  const { widgets, python, fit } = pizarra;
  const nextFrame = () => new Promise(requestAnimationFrame);
  /**
   * @param {EventTarget} target
   * @param {string} type
   */
  const next = (target, type) =>
    new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

  /** What of the slide on screen does not fit, in words. */
  const overflow = () => {
    const slide = Reveal.getCurrentSlide();
    const isPhone = document.documentElement.classList.contains("phone");
    const faults = [];
    const wider = (/** @type {Element} */ box) => box.scrollWidth - box.clientWidth;
    if (isPhone) {
      const excess = Math.max(...[slide, ...slide.querySelectorAll(".sheet")].map(wider));
      if (excess > SLACK) faults.push(`the slide is ${excess} px too wide`);
      const panels = slide.querySelectorAll(".panel").length;
      for (const link of slide.querySelectorAll("a[data-panel]")) {
        const named = link.getAttribute("data-panel");
        const number = Number(named);
        if (!(Number.isInteger(number) && number >= 1 && number <= panels))
          faults.push(`data-panel=${named} is not a panel's number, from 1 to ${panels}`);
      }
      for (const link of slide.querySelectorAll("a[data-control]")) {
        const named = link.getAttribute("data-control") ?? "";
        if (!slide.querySelector(`.control[data-control="${CSS.escape(named)}"]`))
          faults.push(`data-control=${named} is not a control on this slide`);
      }
      return faults;
    }

    // A slide that only shrank is fine.
    const tab = slide.querySelector("[role=tab][aria-selected=true]")?.textContent;
    const open = tab ? ` with the tab '${tab}' open` : "";
    for (const box of slide.querySelectorAll(".sheet[data-scrolls], .guide[data-scrolls]")) {
      const below = box.scrollHeight - box.clientHeight;
      const even = "even at its smallest, and must be scrolled";
      if (below > SLACK) faults.push(`the slide is ${below} px too tall${open}, ${even}`);
      if (wider(box) > SLACK) faults.push(`the slide is ${wider(box)} px too wide, ${even}`);
    }

    const bottom = slide.querySelector(".board")?.getBoundingClientRect().bottom ?? 0;
    for (const text of slide.querySelectorAll(".panel > :not(svg)")) {
      const excess = text.getBoundingClientRect().bottom - bottom;
      if (excess > SLACK) faults.push(`a table or text is ${Math.round(excess)} px too tall`);
    }
    const boxes =
      ".panel:not(:has(svg)), [data-scrolls=sideways], .column, .slider > label, .segments, .dock";
    for (const box of slide.querySelectorAll(boxes)) {
      const start = box.textContent.trim().replace(/\s+/g, " ").slice(0, 24);
      if (wider(box) > SLACK) faults.push(`'${start}…' is ${wider(box)} px too wide`);
    }
    for (const label of slide.querySelectorAll(".slider > label")) {
      if (label.scrollHeight > 1.2 * label.clientHeight)
        faults.push(`'${label.textContent.slice(0, 24)}…' does not fit in two lines`);
    }
    for (const stops of slide.querySelectorAll(".stops")) {
      const edges = [...stops.children].map((stop) => stop.getBoundingClientRect());
      edges.sort((a, b) => a.left - b.left);
      if (edges.some((edge, index) => index && edge.left < edges[index - 1].right)) {
        faults.push("the labels of a slider's stops overlap");
      }
    }
    return faults;
  };

  /** The pieces of text in a figure, less their numbers. @param {import("../../../../../static/js/python/python.js").Frame} frame */
  const phrasesIn = (frame) => {
    const markup = [...frame.panels, frame.strip].join("");
    const texts = markup.match(/>[^<]+<|aria-label="[^"]*"/g) ?? [];
    const pieces = [...texts, ...frame.untranslated].flatMap((text) => text.split(/\d[\d.,]*/));
    return pieces.filter((piece) => /\p{L}{2}/u.test(piece));
  };

  // Laid out as ever, but not painted, which takes longer than the rest.
  document.documentElement.style.opacity = "0";
  // Nobody is watching the streams, or the address bar.
  for (const { runner } of widgets.values()) if (runner) runner.frameMs = 0;
  history.replaceState = () => {};

  const probe = {
    /** Waits for Python, and gives the reason if it cannot start. */
    async start() {
      while (python?.status === "loading") await next(python, "status");
      return python?.reason ?? "";
    },

    /** @param {number} index */
    goTo(index) {
      Reveal.slide(index);
    },

    /** The figures of this slide of which a screen reader can say nothing. */
    undescribed() {
      const diagram = ".mermaid-diagram svg[role]:not([aria-labelledby], [aria-describedby])";
      const silent = `[data-undescribed], img:not([alt]), img[alt=''], ${diagram}`;
      const told =
        "[role=figure][aria-label], figure:has(figcaption), [aria-hidden=true]:not(section)";
      const found = [...Reveal.getCurrentSlide().querySelectorAll(`.sheet :is(${silent})`)];
      return found
        .filter((figure) => !figure.closest(told))
        .map((figure) => {
          const widget = figure.closest("[data-widget]")?.getAttribute("data-widget");
          if (widget) return ["widget", widget];
          if (figure.closest(".program")) return ["cell", ""];
          const file = figure.getAttribute("src")?.split("/").at(-1)?.slice(0, 60);
          return file ? ["image", decodeURI(file)] : ["diagram", ""];
        });
    },

    async overflowInEachTab() {
      const slide = Reveal.getCurrentSlide();
      // What watches a size is told after a frame's callbacks, and before a timer that they set.
      await nextFrame();
      await new Promise((resolve) => setTimeout(resolve));
      const tabs = [...slide.querySelectorAll("button[role=tab]")];
      const faults = [];
      for (const tab of tabs.length ? tabs.toReversed() : [null]) {
        /** @type {HTMLElement | null} */ (tab)?.click();
        fit(slide); // lays the tab out, which is what makes the browser fetch its fonts
        if (document.fonts.status === "loading") await document.fonts.ready.then(() => fit(slide));
        faults.push(...overflow());
      }
      return faults;
    },

    /**
     * @param {string} id
     * @param {Record<string, string>} values the other controls are as the slide has them
     * @param {number | null} most how many frames of a stream to look at
     */
    async tryValues(id, values, most) {
      const widget = widgets.get(id);
      if (!widget) throw new Error(`No widget ${id}`);
      const [undefinedReadouts, untranslated, phrases] = [new Set(), new Set(), new Set()];
      let frames = 0;
      const look = () => {
        const { frame } = widget.result;
        if (!widget.isCurrent || !frame) return;
        frames += 1;
        for (const label of frame.untranslated) untranslated.add(label);
        for (const phrase of phrasesIn(frame)) phrases.add(phrase);
        for (const [name, { value }] of Object.entries(frame.readouts)) {
          if (value === "NaN") undefinedReadouts.add(name);
        }
        // Paused at once, or the next trial would wait for a frame that nobody looks at.
        if (frames === most && widget.motion.stream === "playing") widget.act({ play: false });
      };
      const { dataset } = widget.element;
      widget.addEventListener("result", look);
      widget.set({ ...widget.initial, ...values });
      look();
      while (
        !(dataset.state === "error" || (dataset.state === "live" && dataset.stream !== "playing"))
      ) {
        if (python?.status === "failed") break;
        await new Promise((resolve) => setTimeout(resolve, 4));
      }
      widget.removeEventListener("result", look);
      const { frame } = widget.result;
      const exact = Object.entries(frame?.readouts ?? {}).map(([name, { value }]) => [name, value]);
      const error =
        python?.status === "failed" ? { message: python.reason } : (widget.result.error ?? null);
      return {
        error,
        state: widget.state,
        frame: dataset.stream === "done" && !error ? null : (frame?.number ?? most),
        readouts: frame && !error ? Object.fromEntries(exact) : null,
        undefined: [...undefinedReadouts],
        untranslated: [...untranslated],
        phrases: [...phrases],
        overflow: overflow(),
      };
    },
  };
  Object.assign(window, { probe });
}
