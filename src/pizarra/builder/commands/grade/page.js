// Runs for examiner.py: keeps a checker's Python and a student's, joined by shared memory.
/**
 * @typedef {[name: string, base64: string][]} Files
 * @typedef {{spec: any, folder: string, modules: string[], checker: Files, student: Files}} Kind
 * @typedef {{worker: Worker, next: () => Promise<any>}} Side
 */
{
  const LINE_BYTES = 32 << 20;
  /** @type {Record<string, Kind>} */
  let kinds = {};
  /** @type {Map<string, Side>} */
  const checkers = new Map();
  /** @type {Map<string, Side & {line: SharedArrayBuffer}>} */
  const students = new Map();

  /** @type {(kind: string) => Promise<Side>} */
  const start = async (kind) => {
    const { spec, folder } = kinds[kind];
    const address = new URL(`${folder.split("/").map(encodeURIComponent).join("/")}/`, origin).href;
    const name = JSON.stringify([spec, { address, served: false, ios: false }]);
    const worker = new Worker("worker.js", { type: "module", name });
    const next = () =>
      new Promise((resolve) => {
        worker.onerror = ({ message }) => resolve({ fatal: message });
        worker.onmessage = ({ data }) =>
          (data?.ready || data?.reply || data?.fatal) && resolve(data);
      });
    const { fatal } = await next();
    if (fatal) throw new Error(`Python could not start: ${fatal}`);
    return { worker, next };
  };

  /** @type {(side: Side, request: object, files: Files, more: object) => Promise<any>} */
  const ask = ({ worker, next }, request, files, more) => {
    const bytes = files.map(([name, text]) => [
      name,
      Uint8Array.from(atob(text), (c) => c.charCodeAt(0)),
    ]);
    worker.postMessage({ request: JSON.stringify(request), files: bytes, ...more });
    return next();
  };

  /** @type {(sides: Map<string, Side>, only?: string) => void} */
  const end = (sides, only) => {
    for (const kind of only === undefined ? [...sides.keys()] : [only]) {
      sides.get(kind)?.worker.terminate();
      sides.delete(kind);
    }
  };

  /** One Python that runs nobody's code leaves the snapshot that all the others start from. */
  const prepare = async (/** @type {typeof kinds} */ given) => {
    kinds = given;
    for (const kind of Object.keys(kinds).slice(0, 2)) {
      const { worker } = await start(kind);
      const snapshot = `${origin}/${kind ? "packages-snapshot" : "snapshot"}`;
      for (let tries = 0; tries < 100 && !(await caches.match(snapshot)); tries++)
        await new Promise((resolve) => setTimeout(resolve, 100));
      worker.terminate();
    }
  };

  const examine = async (/** @type {{kind: string, seconds: number}} */ question) => {
    const { kind, seconds } = question;
    const [isNew, files] = [!students.has(kind), checkers.has(kind) ? [] : kinds[kind].checker];
    const [checker, student] = await Promise.all([
      checkers.get(kind) ?? start(kind),
      students.get(kind) ??
        start(kind).then((side) => ({ ...side, line: new SharedArrayBuffer(LINE_BYTES) })),
    ]);
    checkers.set(kind, checker);
    students.set(kind, student);
    const { line } = student;
    if (isNew) ask(student, { type: "sit" }, kinds[kind].student, { line, side: 1 });
    const request = { ...question, type: "examine", modules: isNew ? kinds[kind].modules : [] };
    // The checker gives up on the student by itself. This is for when it hangs on what it is given.
    const late = new Promise((resolve) => setTimeout(resolve, 2000 * seconds, {}));
    const asked = ask(checker, request, files, { line, side: 0, seconds });
    const { reply } = await Promise.race([asked, late]);
    const result = JSON.parse(reply ?? "{}");
    if (!reply) end(checkers, kind);
    if (result.isBroken !== false) end(students, kind);
    return result;
  };

  Object.assign(window, { prepare, examine, dismiss: () => end(students) });
}
