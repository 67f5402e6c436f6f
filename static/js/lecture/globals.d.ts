// What reveal.js, and then main.js, put on `window`.
declare const Reveal: import("reveal.js").RevealApi;
declare var pizarra: {
  widgets: import("./address.js").Widgets;
  tasks: import("./task.js").Tasks;
  python: import("../python/python.js").Python | null;
  fit: (slide: HTMLElement) => void;
  /** Set by features/audience/, in a deck with a relay. */
  audience?: {
    obey: (name: string, quiz: string) => void;
    takesStep: (direction: number) => boolean;
  };
  tellSpeaker: (message: import("./speaker/messages.js").FromRoom) => void;
  mount: typeof import("../widget/mount.js").mount;
  config: import("./config.js").Config;
  workshop: import("../widget/editor/workshop.js").Workshop | undefined;
  store: import("../widget/editor/store.js").Store;
};
declare var pizarraTasks: Record<string, import("./task.js").Kind> | undefined;
