// Seeded sessions in which tabs add lines, run, restore and switch, often unaware of each other.
() => {
  const { Work, Store } = modules;
  const published = { a: "A\n", b: "B\n" };
  const paths = Object.keys(published);
  const open = () => Object.assign(new Work(new Store("test:")), { published });
  const outcome = { typed: 0, lost: [] };

  for (let seed = 1; seed <= 100; seed++) {
    let state = seed;
    const pick = (items) => {
      state = (state * 48271) % 2147483647;
      return items[state % items.length];
    };
    localStorage.clear();
    const [tabs, lines] = [[open(), open(), open()], []];
    for (let step = 0; step < 40; step++) {
      const [index, path] = [pick([0, 1, 2]), pick(paths)];
      const [tab, kept] = [tabs[index], pick(tabs[index].kept())];
      const type = () => {
        lines.push(`<${step}>`);
        tab.type(path, `${tab.textOf(path)}<${step}>\n`, "widget");
      };
      pick([
        type,
        type,
        type,
        () => tab.run(paths),
        () => tab.setAside(pick([paths, [path]]), "restore"),
        () => kept && tab.use(kept.files, kept.id),
        () => tab.followOtherTabs(),
        () => tabs.splice(index, 1, open()),
      ])();
    }
    const last = open();
    const kept = last.kept().flatMap(({ files }) => Object.entries(files));
    const texts = [...paths.map((p) => last.textOf(p)), ...kept.map((k) => last.textOf(...k))];
    outcome.typed += lines.length;
    outcome.lost.push(...lines.filter((line) => !texts.join().includes(line)).map((l) => seed + l));
  }
  return outcome;
};
