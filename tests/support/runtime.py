"""Steers how a site's Python starts: from its snapshot, or as plain Pyodide."""

IS_SAVED = """async name => {
  for (let tries = 0; !(await caches.match(`../${name ?? "snapshot"}`)); tries++) {
    if (tries > 900) throw new Error("No snapshot was kept");
    await new Promise(resolve => setTimeout(resolve, 50));
  }
}"""


def break_the_quick_start(name, answer):
    """For `Host.meddle`: a script that arrives whole, and fails."""
    is_ours = name.endswith("/pyodide.asm.js") and "/plain/" not in name
    return answer._replace(body=b"export default () => breakDown()") if is_ours else answer
