import tomllib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pizarra import Upload
from pizarra.kit.frame import render
from pizarra.kit.text import Locale
from tests.support.customers import HEADER, expected, plain, spanish_excel, table
from tests.support.decks import ROOT
from widgets.churn import churn
from widgets.models.cell_numbers import numbers
from widgets.models.logistic import fit_logistic
from widgets.models.newton import fit_by_newton
from widgets.models.samples import standardize
from widgets.models.spreadsheet import MOST_LINES, read_sheet

ROWS = table()
SPANISH = {
    label: translation
    for path in [*ROOT.glob("widgets/lang/es/*.toml"), ROOT / "templates/lang/es/kit.toml"]
    for label, translation in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


class Opened:
    """What the widget shows for a file. Whatever that is, it must exist in Spanish too."""

    def __init__(self, content, **picks):
        data = content if isinstance(content, bytes) else content.encode()
        figure = churn(file=Upload("mine.csv", data), **picks)
        frame = render(figure, Locale(), None)
        self.html = "".join(frame["panels"])
        self.readouts = {k: float(v["value"] or "nan") for k, v in frame["readouts"].items()}
        self.offered = {control: offered for control, offered, _ in frame["options"]}
        self.chosen = {control: chosen for control, _, chosen in frame["options"]}
        spanish = Locale("es", SPANISH)
        render(figure, spanish, None)
        assert not spanish.untranslated

    def asks(self, control):
        return self.chosen[control] == [] and not self.readouts and "€" not in self.html

    def has_the_known_fit(self):
        return {name: self.readouts[name] for name in expected()} == pytest.approx(expected())


def changed(row, column, cell):
    rows = table()
    rows[row][HEADER.index(column)] = cell
    return rows


def each(column, spell):
    at = HEADER.index(column)
    return [[*row[:at], spell(row[at]), *row[at + 1 :]] for row in ROWS]


SAME_TABLE = {
    "plain": plain(ROWS),
    "Spanish Excel": spanish_excel(ROWS).encode("utf-8-sig"),
    "Spanish Excel, Windows-1252": spanish_excel(ROWS).encode("cp1252"),
    "Unicode text": spanish_excel(ROWS).replace(";", "\t").encode("utf-16"),
    "tabs": plain(ROWS, separator="\t"),
    "old Mac": plain(ROWS, newline="\r"),
    "spaces": plain(ROWS, separator=" , "),
    "sep line": "sep=;\n" + plain(ROWS, separator=";"),
    "title with commas": "Customers, all plans\n\n" + plain(ROWS),
    "title and date": "Exported,2024,,,,,\n" + plain(ROWS),
    "unnamed index": plain(ROWS, ["", *HEADER[1:]]),
    "trailing separator": plain([[*row, ""] for row in ROWS]),
    "header twice": plain(ROWS[:40]) + plain(ROWS[40:]),
    "quoted lines": plain(each("plan", lambda plan: f'"{plan}; a,\n""b"""')),
    "quoted decimal commas": plain(each("monthly", lambda x: f'"{x}"'.replace(".", ","))),
    "euros": plain(each("monthly", lambda x: f"{x} €"), separator=";").encode("cp1252"),
    "dollars": plain(each("monthly", lambda x: f"${x}")),
    "ones and zeros": plain(each("Churn", lambda word: int(word == "Yes"))),
    "mixed spellings": plain(each("Churn", lambda w: w.replace("Yes", "Sí"))).replace(
        "Sí", "SI ", 9
    ),
    "synonyms": plain(ROWS).replace("Yes", "Y", 5).replace("No", "False.", 5),
    "a row of totals": plain([*ROWS, ["Total", "", "", "many", 1e4, 1e5, ""]]),
    "long": plain(table(copies=60)),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_the_same_table_gives_the_same_fit_however_it_was_saved(form):
    assert Opened(SAME_TABLE[form], features=("tenure", "monthly")).has_the_known_fit()


def test_the_guesses_pass_over_identifiers_flags_and_half_empty_columns_and_say_so():
    opened = Opened(plain(each("total", lambda total: total if total > 1000 else " ")))
    assert opened.chosen == {
        "label": ["Churn"],
        "churn_value": ["Yes"],
        "features": ["tenure", "monthly"],
    }
    assert opened.offered["features"] == ["customerID", "senior", "tenure", "monthly", "total"]
    assert opened.has_the_known_fit()
    assert opened.readouts["dropped"] == 0
    assert "dropped" not in opened.html
    assert "Not fitted: customerID, senior, total, plan" in opened.html


def labelled(name, left="Yes", stayed="No", **others):
    """The two known features and a label, after `others`: a function of the row's number each."""
    rows = [
        [*(cell(n) for cell in others.values()), tenure, monthly, left if word == "Yes" else stayed]
        for n, (*_, tenure, monthly, _, word) in enumerate(ROWS)
    ]
    return plain(rows, [*others, "tenure", "monthly", name], ";")


@pytest.mark.parametrize("name", ["Baja", "CHURN?", "is_churned", "¿Se dio de baja?", "Se fue"])
@pytest.mark.parametrize("words", [("Sí", "No"), ("1", "0"), ("VERDADERO", "FALSO")])
def test_a_plain_label_asks_nothing(name, words):
    decoy = {"Cancelación gratuita": lambda n: words[n % 2]}
    assert Opened(labelled(name, *words, **decoy)).has_the_known_fit()


@pytest.mark.parametrize("name", ["Activo", "y", "No baja", "Not churned", "Cancelado"])
def test_any_other_label_is_asked_about_before_any_figure(name):
    text = labelled(name, "No", "Sí")
    assert Opened(text).asks("label")
    assert Opened(text).offered["label"][0] == name
    assert Opened(text, label=(name,)).asks("churn_value")
    assert Opened(text, label=(name,), churn_value=("No",)).has_the_known_fit()


def test_two_plain_labels_are_a_question():
    assert Opened(labelled("Churn", Baja=lambda n: n % 2)).asks("label")


@pytest.mark.parametrize("words", [("X", ""), ("", "X"), ("Sí", "-"), ("1", "2"), ("Gone", "Here")])
@pytest.mark.parametrize("last_row", ["", "Total;4000;\n", "Suma;4000;39\n"])
def test_values_other_than_yes_and_no_are_asked_about_and_may_be_blank(words, last_row):
    text = labelled("Baja", *words) + last_row
    assert Opened(text).asks("churn_value")
    assert Opened(text, churn_value=(words[0],)).has_the_known_fit()


@pytest.mark.parametrize("different", [3, 28])
def test_any_date_of_leaving_can_mean_churn(different):
    text = labelled("Fecha de baja", "DATE", "")
    for n in range(text.count("DATE")):
        text = text.replace("DATE", f"{1 + n % different}/2/2024", 1)
    any_date = "1/2/2024, 2/2/2024, …"
    assert Opened(text, label=("Fecha de baja",), churn_value=(any_date,)).has_the_known_fit()


def test_a_blank_among_yes_and_no_is_a_gap():
    opened = Opened(labelled("Churn") + "12;29.5;\n")
    assert opened.has_the_known_fit()
    assert opened.readouts["dropped"] == 1


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("Cliente", lambda n: n * 7919 % 10007),
        ("Nº de socio", lambda n: n * 7919 % 10007),
        ("Código postal", lambda n: 28001 + n % 9),
        ("N.º de cliente", lambda n: n * 7919 % 10007),
        ("C.P.", lambda n: 8001 + n % 9),
        ("customer.id", lambda n: n * 7919 % 10007),
        ("Alta", lambda n: 43_000 + n * 7919 % 2003),
        ("ZipCode", lambda n: 90001 + n % 9),
        ("store_id", lambda n: n % 5),
        ("rising", lambda n: 3 * n),
        ("shuffled", lambda n: n * 7 % len(ROWS)),
        ("padded", lambda n: f"0800{n % 9}"),
        ("contact", lambda n: 600_000_000 + n * 7919 % 10007),
    ],
)
def test_an_identifier_is_named_and_not_fitted(name, cell):
    opened = Opened(labelled("Churn", **{name: cell}))
    assert opened.has_the_known_fit()
    assert f"Not fitted: {name}" in opened.html


@pytest.mark.parametrize("name", ["Nº de llamadas", "NumOfProducts", "Customer value", "paid"])
def test_a_quantity_is_not_taken_for_an_identifier(name):
    assert name in Opened(labelled("Churn", **{name: lambda n: n * 7919 % 997})).chosen["features"]


def test_a_salary_is_not_taken_for_a_date():
    text = labelled("Churn", salary=lambda n: 24_000 + n * 7919 % 30_011)
    assert "salary" in Opened(text).chosen["features"]


def test_a_gap_costs_a_row_and_not_a_feature():
    opened = Opened(plain(changed(3, "total", "")))
    assert opened.chosen["features"] == ["tenure", "monthly", "total"]
    assert opened.readouts["dropped"] == 1


def test_a_third_value_of_the_label_is_asked_about_and_pointed_out():
    text = plain(changed(3, "Churn", "Maybe"))
    assert Opened(text).asks("churn_value")
    assert "Counted as staying: No, Maybe" in Opened(text, churn_value=("Yes",)).html


def test_names_that_begin_alike_are_shown_whole():
    names = [f"Importe medio de la factura en {month}" for month in ("enero", "febrero")]
    html = Opened(labelled("Baja").replace("tenure", names[0]).replace("monthly", names[1])).html
    assert all(name in html for name in names)


def test_amounts_in_the_accounting_format():
    cells = {" -   € ": 0, "$ -  ": 0, "-  1.200,50 € ": -1200.5, "(3,25 €)": -3.25, "$ (4)": -4}
    sheet = read_sheet(plain([[cell, "x"] for cell in cells], ["a", "b"], ";").encode())
    assert numbers(sheet, "a", np.ones(len(cells), bool)).tolist() == list(cells.values())


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.sampled_from(["Año", "Nº", "€", "Sí", "1ª", "¿Baja?", "ÁREA", "güe", "ñ", "9,5"])),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from([1, 300]),
)
def test_spanish_text_comes_back_as_typed(cells, encoding, rows):
    text = (";".join(cells) + "\r\n") * rows
    assert Upload("mine.csv", text.encode(encoding)).text == text


@pytest.mark.parametrize(
    "text", [";9,5;\t;½;%", ";25 °C\r\n" * 3, "€;ÁREA", "coding: cp1252;Año", ""]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_not_judged_by_its_looks(text, encoding):
    assert Upload("mine.csv", text.encode(encoding)).text == text


def test_picking_the_other_value_turns_the_weights_round():
    opened = Opened(plain(ROWS), churn_value=("No",), features=("tenure", "monthly"))
    assert opened.readouts["w_1"] == pytest.approx(-expected()["w_1"])
    assert opened.readouts["churn_rate"] == pytest.approx(1 - expected()["churn_rate"])


def test_rows_with_a_gap_in_a_chosen_column_are_dropped_and_counted():
    extra = [[1, "A", 0, gap, 50.5, 1.5, "Yes"] for gap in (" ", "", "NA", "#N/D")]
    opened = Opened(plain([*ROWS[:5], *extra, *ROWS[5:]]), features=("tenure", "monthly"))
    assert opened.has_the_known_fit()
    assert (opened.readouts["rows"], opened.readouts["dropped"]) == (len(ROWS), 4)
    assert "Rows dropped for a gap: 4 (first: line 7)" in opened.html


def test_thousands_points_are_settled_by_the_other_columns():
    sheet = read_sheet(b"a;b\n1.234;0,5\n987;2\n")
    assert numbers(sheet, "a", np.ones(2, bool)).tolist() == [1234, 987]
    sheet = read_sheet(b"a;b\n1.234;0.5\n987;2\n")
    assert numbers(sheet, "a", np.ones(2, bool)).tolist() == [1.234, 987]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(-(10**9), 10**9), min_size=1), st.sampled_from([",.", ".,", " ,"]))
def test_amounts_come_back_exactly_in_either_notation(cents, marks):
    cells = [f"{n / 100:,.2f}".translate(str.maketrans(",.", marks)) for n in cents]
    sheet = read_sheet(plain([[cell, "x"] for cell in cells], ["a", "b"], ";").encode())
    assert numbers(sheet, "a", np.ones(len(cents), bool)).tolist() == [n / 100 for n in cents]


def test_a_long_column_of_different_values_keeps_its_order_and_its_lines():
    values = [n % 9001 for n in range(25_000)]
    sheet = read_sheet(plain([[n, "x"] for n in values], ["a", "b"]).encode())
    assert numbers(sheet, "a", np.ones(len(values), bool)).tolist() == values
    assert sheet.lines.tolist() == list(range(2, 25_002))


REFUSED = [
    ("", "The file is empty"),
    (";;\r\n\r\n", "The file is empty"),
    (plain([]) * 2, "no rows under the header on line 1"),
    (plain(ROWS[1:], ROWS[0]), "Line 1 holds data"),
    (b"PK\3\4\x14\0\6\0", "it may be a workbook"),
    (b"\xd0\xcf\x11\xe0\x81", "not a CSV file"),
    ("ID,Churn\n1,Yes\n2,No\n", "The only numbers are identifiers, such as ID"),
    (plain(ROWS, separator=" "), "only one column"),
    ("\n" * (MOST_LINES + 1), "more than 2,000,000 lines"),
    ("a," * 1001, "more than 1,000 columns"),
    ("a;Churn\n987;No\n1.234;Sí\n5;No\n", "Line 3: “1.234” in a is ambiguous"),
    ('a,Churn\n987,No\n"1,234",Yes\n5,No\n', "Line 3: “1,234” in a is ambiguous"),
    (plain(changed(4, "tenure", "twelve")), "Line 6: “twelve” in tenure is not a number"),
    (plain(changed(4, "tenure", "inf")), "Line 6: “inf” in tenure is not a number"),
    (plain(changed(4, "tenure", "1e999")), "Line 6: “1e999” in tenure is too large"),
    (plain(changed(0, "monthly", '"29,5"')), "Line 2: “29,5” in monthly has a different decimal"),
    (plain(changed(4, "monthly", "29,5")), "Line 6 has 8 cells and the header has 7"),
    (plain(changed(4, "plan", '"A')), "Line 6 has a stray or unclosed quotation mark"),
    (plain(each("Churn", lambda _: "No")), "Only one class: 81 of the 81 usable rows have “No”"),
    ("plan,Churn\nA,Yes\nB,No\n", "No column other than Churn holds numbers"),
    (plain([[n, 2 * n] for n in range(30)], ["a", "b"]), "No column says who left"),
    ("a,b,Churn\n1,,Yes\n,2,No\n", "Every row has an empty cell"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[said for _, said in REFUSED])
def test_an_unusable_file_gets_its_cause_and_no_figures(content, message):
    opened = Opened(content)
    assert message in opened.html
    assert not opened.readouts


def test_the_pickers_stay_when_a_pick_is_the_problem():
    opened = Opened(plain(ROWS), features=())
    assert "Choose from 1 to 30 numeric features" in opened.html
    assert "tenure" in opened.offered["features"]


def test_a_constant_feature_gets_no_weight_and_twins_share_one():
    rows = [[0.1, tenure, tenure, monthly, word] for *_, tenure, monthly, _, word in ROWS]
    got = Opened(plain(rows, [*"abcd", "Churn"]), features=tuple("abcd")).readouts
    half = expected()["w_1"] / 2
    assert [got[f"w_{i}"] for i in (1, 2, 3, 4)] == pytest.approx(
        [0, half, half, expected()["w_2"]]
    )


def test_separable_classes_are_told_apart_and_said_to_be():
    opened = Opened(plain([[n, int(n > 30)] for n in range(50)], ["calls", "Churn"]))
    assert (opened.readouts["auc"], opened.readouts["accuracy"]) == (1, 1)
    assert 0 < opened.readouts["w_1"] < np.inf
    assert "Perfect separation" in opened.html


@pytest.mark.parametrize("rows", [300, 120_000])
def test_newton_reaches_the_weights_of_gradient_descent(rows):
    random = np.random.default_rng(0)
    x = standardize(random.standard_t(3, (rows, 2)))
    y = (x @ [1, -0.5] - 1 > random.logistic(size=rows)).astype(float)
    fit = fit_by_newton(x, y)
    w, b = fit_logistic(x, y)
    assert [*fit.w, fit.b] == pytest.approx([*w, b], abs=1e-6)


def test_every_weight_is_a_readout_when_the_table_has_room_for_few():
    x = np.random.default_rng(0).normal(size=(200, 8)).round(4)
    text = plain([[*row, n % 2] for n, row in enumerate(x)], [*"abcdefgh", "Churn"])
    opened = Opened(text, features=tuple("abcdefgh"))
    assert {f"w_{i}" for i in range(1, 9)} <= opened.readouts.keys()
    assert "The 5 largest of 8 weights" in opened.html


def test_cell_text_stays_text():
    header = [*HEADER[:3], "<b>x_1{n}", "stay", *HEADER[5:]]
    opened = Opened(
        plain(each("Churn", lambda word: f"<i>{word}"), header), churn_value=("<i>Yes",)
    )
    assert "&lt;b&gt;x_1{n}" in opened.html
    assert "Churn = &lt;i&gt;Yes" in opened.html
    assert "“&lt;script&gt;”" in Opened(plain(changed(4, "tenure", "<script>"))).html


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([*'01.,,;;"\n\n\r -€e', "No", "1,Yes\n", "2,No\n"]), max_size=30))
def test_any_text_gives_a_fit_or_a_reason(pieces):
    opened = Opened("a,Churn\n" + "".join(pieces))
    if "Cannot use mine.csv" not in opened.html and opened.asks("churn_value"):
        answer = (opened.offered["churn_value"][0],)
        opened = Opened("a,Churn\n" + "".join(pieces), churn_value=answer)
    assert "Cannot use mine.csv" in opened.html or 0 <= opened.readouts["auc"] <= 1
