// Runs before a page's own scripts, and times it from inside. Times are in milliseconds.
{
  const afterPaint = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
      }),
    );
  const widget = (id) => document.querySelector(`[data-widget="${id}"]`);
  const live = (element) =>
    new Promise((resolve) => {
      const look = () => element.dataset.state === "live" && resolve(observer.disconnect());
      const observer = new MutationObserver(look);
      observer.observe(element, { attributeFilter: ["data-state"] });
      look();
    });
  const move = (slider, count) => {
    const [low, high] = [Number(slider.min), Number(slider.max)];
    slider.value = low + ((count * 0.618034) % 1) * (high - low);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };

  window.stopwatch = {
    start: (async () => {
      const id = location.hash.slice(2);
      const onScreen = (svg) => svg.checkVisibility({ opacityProperty: true });
      const isDrawn = () => [...(widget(id)?.querySelectorAll("svg[width]") ?? [])].some(onScreen);
      await new Promise(requestAnimationFrame);
      while (!isDrawn()) await new Promise(requestAnimationFrame);
      const drawing = performance.now();
      const painted = await new Promise((resolve) => setTimeout(() => resolve(performance.now())));
      await live(widget(id));
      const end = await afterPaint();
      // If the figure was in the first frame with content, the browser knows when that was shown.
      const first = performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? 0;
      const figure = first > drawing ? first : painted;
      return { figure, live: end, origin: performance.timeOrigin };
    })(),

    /** Jumps the widget's sliders about in turn; gives the time from each move to its paint. */
    async moves(id, count, waitForPaint) {
      const element = widget(id);
      if (window.Reveal) Reveal.slide(Reveal.getIndices(element.closest("section")).h);
      await live(element);
      const sliders = element.querySelectorAll("[type=range]");
      const times = [];
      while (times.length < count) {
        // A hand does not move in step with the screen.
        if (waitForPaint) await new Promise((resolve) => setTimeout(resolve, 17 * Math.random()));
        const started = performance.now();
        this.count = (this.count ?? 0) + 1;
        move(sliders[this.count % sliders.length], this.count);
        if (element.dataset.state === "live") continue; // it landed where it was
        await live(element);
        times.push((waitForPaint ? await afterPaint() : performance.now()) - started);
      }
      return times;
    },

    /** Runs a widget that yields; gives the time to its first frame, and to its last. */
    async stream(id) {
      const element = widget(id);
      Reveal.slide(Reveal.getIndices(element.closest("section")).h);
      const started = performance.now();
      await live(element);
      const first = performance.now() - started;
      while (element.dataset.stream !== "done") await new Promise((done) => setTimeout(done, 50));
      return [first, performance.now() - started];
    },
  };
}
