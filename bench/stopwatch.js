// Runs before a page's own scripts, and times it from inside. Times are in milliseconds.
{
  const INK = "svg[width], .panel text, .panel table";
  const PATIENCE = 120_000;
  const afterPaint = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
      }),
    );
  const widget = (id) => document.querySelector(`[data-widget="${id}"]`);
  const until = (element, holds) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(reject, PATIENCE, new Error(`${element.dataset.widget} is stuck`));
      const look = () => {
        if (!holds()) return;
        clearTimeout(timer);
        resolve(observer.disconnect());
      };
      const observer = new MutationObserver(look);
      observer.observe(element, { attributes: true, childList: true });
      look();
    });
  const live = async (element) => {
    await until(element, () => ["live", "error"].includes(element.dataset.state));
    if (element.dataset.state === "error") throw new Error(`${element.dataset.widget} has failed`);
  };
  const ended = async (element) => {
    await live(element);
    await until(element, () => element.dataset.stream === "done");
  };
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const turnTo = (element) => {
    if (window.Reveal) Reveal.slide(Reveal.getIndices(element.closest("section")).h);
    return element;
  };
  /** From each of `count` acts that change something, to the patched page and to its paint. */
  const timed = async (element, count, act) => {
    const times = [];
    for (let turn = 1; times.length < count && turn < 3 * count; turn++) {
      await sleep(17 * Math.random()); // a hand does not move in step with the screen
      const started = performance.now();
      act(turn);
      if (element.dataset.state === "live") continue;
      await live(element);
      times.push([performance.now() - started, (await afterPaint()) - started]);
    }
    return times;
  };
  const move = (slider, count) => {
    const [low, high] = [Number(slider.min), Number(slider.max)];
    slider.value = low + ((count * 0.618034) % 1) * (high - low);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };

  window.stopwatch = {
    start: (async () => {
      const own = /(\w+)\.html$/.exec(location.pathname)?.[1]; // a widget's own page
      const id = own ?? location.hash.slice(2);
      if (!id) return;
      const onScreen = (ink) => ink.checkVisibility({ opacityProperty: true });
      const isDrawn = () => [...(widget(id)?.querySelectorAll(INK) ?? [])].some(onScreen);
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

    /** Turns to a widget's slide, lets its neighbours be drawn too, and names its controls. */
    async arrive(id) {
      if (!widget(id)) return [];
      await live(turnTo(widget(id)));
      await sleep(300);
      return Object.keys(pizarra.widgets.get(id).state);
    },

    /** So that no stream plays while another browser is timed. */
    leave: () => Reveal.slide(0),

    /** Jumps a slider about, and puts it back. */
    async slider(id, name, count) {
      const element = widget(id);
      const slider = element.querySelector(`[type=range][name="${name}"]`);
      const times = await timed(element, count, (turn) => move(slider, turn));
      element.querySelector("[name=reset]")?.click();
      await live(element);
      return times;
    },

    /** Gives any control each of `values` in turn, and puts it back. */
    async control(id, name, values, count) {
      const mounted = pizarra.widgets.get(id);
      const set = (turn) => mounted.set({ [name]: values[turn % values.length] });
      const times = await timed(mounted.element, count, set);
      mounted.reset();
      await live(mounted.element);
      return times;
    },

    /** Moves a widget's sliders in turn, as fast as it answers. */
    async shake(id, count) {
      const sliders = widget(id).querySelectorAll("[type=range]");
      for (let turn = 0; turn < count; turn++) {
        move(sliders[turn % sliders.length], turn);
        await live(widget(id));
      }
    },

    /** From arriving at a widget that yields to its last frame. */
    async stream(id) {
      const started = performance.now();
      await ended(turnTo(widget(id)));
      return (await afterPaint()) - started;
    },

    /** From each link on its slide that changes it to its last frame. */
    async moves(id) {
      const [element, times] = [widget(id), []];
      for (const link of element.closest("section").querySelectorAll("a[data-preset]")) {
        const started = performance.now();
        link.click();
        if (element.dataset.state === "live") continue;
        await ended(element);
        times.push((await afterPaint()) - started);
      }
      return times;
    },

    /** From a click on a button until there is something that `result` selects. */
    async press(button, result) {
      const started = performance.now();
      document.querySelector(button).click();
      do await sleep(0);
      while (!document.querySelector(result));
      return (await afterPaint()) - started;
    },
  };
}
