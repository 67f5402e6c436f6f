from click.testing import CliRunner

from scripts import make_telco

TABLE = [
    "customerID,Contract,tenure,MonthlyCharges,TotalCharges,Churn",
    "a,Two year,0,19.7, ,No",
    "b,Month-to-month,2,70.35,151.65,Yes",
]


def test_a_table_is_packed_to_the_cent():
    packed = make_telco.pack(TABLE)
    assert packed["hundredths"].T.tolist() == [[0, 1970, 0], [200, 7035, 15165]]
    assert (packed["codes"].tolist(), packed["left"].tolist()) == ([[1, 0]], [0, 1])
    assert packed["names"][3:] == ["Contract=Month-to-month", "Contract=Two year"]


def test_another_table_is_refused_and_nothing_is_written(tmp_path):
    table = tmp_path / "other.csv"
    table.write_text("\n".join(TABLE), encoding="utf-8")
    result = CliRunner().invoke(make_telco.main, [str(table), "--out", str(tmp_path)])
    assert result.exit_code == 1
    assert "other.csv is not IBM's" in result.output
    assert list(tmp_path.iterdir()) == [table]
