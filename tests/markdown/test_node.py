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
