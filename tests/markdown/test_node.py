import pytest

from pizarra.builder.markdown.maths import node

PROGRAM = """
console.log("ready");
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  while (line === "0");
  console.log(2 * line);
});
"""


def test_a_program_that_hangs_is_replaced(tmp_path, monkeypatch):
    (tmp_path / "double.cjs").write_text(PROGRAM, encoding="utf-8")
    program = node.NodeProgram(tmp_path / "double.cjs")
    with monkeypatch.context() as patch:
        patch.setattr(node, "SECONDS", 0)
        with pytest.raises(node.OverBudgetError):
            program.ask(0)
    assert program.ask(21) == 42


def test_a_node_that_does_not_run_is_explained(tmp_path):
    with pytest.raises(OSError, match="Set PLAYWRIGHT_NODEJS_PATH"):
        node.NodeProgram(tmp_path / "absent.js").ask(1)


def test_playwrights_node_comes_first_and_then_the_machines(tmp_path, monkeypatch):
    (tmp_path / "double.cjs").write_text(PROGRAM, encoding="utf-8")
    monkeypatch.delenv("PLAYWRIGHT_NODEJS_PATH", raising=False)
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        assert node.NodeProgram(tmp_path / "double.cjs").ask(1) == 2
    monkeypatch.setattr(node.resources, "files", lambda _: tmp_path)  # as if it had been moved
    assert node.NodeProgram(tmp_path / "double.cjs").ask(2) == 4
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match=r"none was found\. Set PLAYWRIGHT_NODEJS_PATH"):
        node.NodeProgram(tmp_path / "double.cjs").ask(3)
