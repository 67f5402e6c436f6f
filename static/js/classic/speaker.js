// The speaker view is the window of reveal.js's notes plugin, with two copies of the deck in it.
// This gives it our keys, look and words, and revives it after a reload of either window.
{
  const NAME = "reveal.js - Notes";
  const root = document.documentElement;

  /**
   * @param {Window} target
   * @param {string} command
   */
  const post = (target, command) => target.postMessage({ command }, "*"); // from disk, no origin matches

  // The room's window decides; a copy only passes on what the speaker does.
  const startCopy = () => {
    /** @param {MessageEvent} event */
    const onMessage = (event) => {
      const isOurs = event.source === parent || event.source === parent.opener;
      if (!isOurs || event.origin !== origin) return event.stopImmediatePropagation();
      if (event.data?.command !== "help") return;
      document.dispatchEvent(new CustomEvent("command", { detail: "help" }));
    };
    addEventListener("message", onMessage);

    /** @param {any} event */
    const onCommand = (event) => {
      if (event.detail === "help" || !parent.opener) return;
      event.stopImmediatePropagation();
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      post(parent.opener, event.detail);
    };
    document.addEventListener("command", onCommand, true);
  };

  const startRoom = () => {
    const kit = /** @type {HTMLTemplateElement} */ (document.getElementById("speaker:kit"));
    const css = kit.content.querySelector("style")?.textContent ?? "";
    /** @type {(Window & {pristine?: string}) | null} */
    let speaker = null;
    let pristine = "";
    /** @type {Element | null} */
    let notes = null;

    /** @param {any} candidate */
    const isSpeaker = (candidate) => {
      try {
        return candidate.opener === window && candidate.name === NAME;
      } catch {
        return false; // another site's window does not tell its name
      }
    };

    // The plugin copies the notes once a slide, but their live numbers go on changing.
    const showNotes = () => {
      const html = Reveal.getCurrentSlide()?.querySelector("aside.notes")?.innerHTML ?? "";
      if (notes && notes.innerHTML !== html) notes.innerHTML = html;
    };
    const showTheme = () => {
      if (!isSpeaker(speaker)) return;
      const theme = getComputedStyle(root);
      for (const name of ["color-scheme", ...(css.match(/--[\w-]+/g) ?? [])]) {
        speaker?.document.documentElement.style.setProperty(name, theme.getPropertyValue(name));
      }
    };

    /** @param {Window & {pristine?: string}} opened */
    const adopt = (opened) => {
      const page = opened.document;
      speaker = opened;
      // Kept in both windows, so that it outlives a reload of either.
      pristine = opened.pristine ??= `<!doctype html>${page.documentElement.outerHTML}`;
      page.close(); // the plugin leaves it loading
      dress(page);
      showTheme();
      notes = page.querySelector(".speaker-controls-notes .value");
      if (notes) new MutationObserver(showNotes).observe(notes, { childList: true });
      // The room may have gone on to another lecture, or to a translation.
      for (const frame of page.querySelectorAll("iframe")) {
        if (new URL(frame.src).pathname !== location.pathname) frame.src = `${here()}?receiver`;
      }
      document.dispatchEvent(new CustomEvent("speakerwindow", { detail: opened }));
    };

    const here = () => location.href.split(/[?#]/)[0];

    /** @param {Document} page */
    const dress = (page) => {
      page.documentElement.lang = root.lang;
      page.querySelector("style")?.replaceChildren(css);
      for (const words of kit.content.querySelectorAll("[data-for]")) {
        const label = page.querySelector(words.getAttribute("data-for") ?? "");
        if (label) label.innerHTML = words.innerHTML;
      }
    };

    // The plugin's window has no address, so a reload leaves it empty.
    const revive = () => {
      if (!speaker || !isSpeaker(speaker) || speaker.location.href !== "about:blank") return;
      if (speaker.document.getElementById("current-slide")) return;
      speaker.document.write(pristine);
      adopt(speaker);
      const connect = { namespace: "reveal-notes", type: "connect", state: Reveal.getState() };
      speaker.postMessage(JSON.stringify({ ...connect, url: here() }), "*");
    };
    setInterval(revive, 500);

    /** @param {any} event */
    const onCommand = (event) => {
      if (event.detail === "speaker") {
        /** @type {any} */ (Reveal.getPlugin("notes")).open();
        const opened = open("", NAME);
        if (opened && opened !== speaker) adopt(opened);
      } else if (event.detail === "help" && speaker?.frames[0] && !document.hasFocus()) {
        event.stopImmediatePropagation();
        post(speaker.frames[0], "help");
      }
    };
    document.addEventListener("command", onCommand, true);

    /** @param {MessageEvent} event */
    const onMessage = (event) => {
      const source = /** @type {Window | null} */ (event.source);
      const { data } = event;
      if (!source || event.origin !== origin || !isSpeaker(source.parent)) {
        if (String(data).includes("reveal-notes")) event.stopImmediatePropagation();
        return;
      }
      if (source.parent !== speaker) adopt(source.parent);
      if (data?.command) {
        document.dispatchEvent(new CustomEvent("command", { detail: data.command }));
      }
    };
    addEventListener("message", onMessage);

    Reveal.on("slidechanged", showNotes);
    const liveNumbers = new MutationObserver(showNotes);
    for (const aside of document.querySelectorAll("aside.notes")) {
      liveNumbers.observe(aside, { childList: true, subtree: true });
    }
    new MutationObserver(showTheme).observe(root, { attributeFilter: ["data-theme"] });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showTheme);
  };

  if (root.classList.contains("receiver")) startCopy();
  // Some browsers reload that window as the lecture itself, which would start a second Python.
  else if (window.name === NAME && window.opener) location.replace("about:blank");
  else startRoom();
}
