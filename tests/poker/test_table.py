import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from itertools import count

import pandas as pd
import pytest
from openpyxl import Workbook

from cardodds import InputError, LimitError, poker

ANN_AND_BO = {"Ann Ash": 1_250_000, "Bo": 830_000}


def read(text, **options):
    said = []
    table = poker.read_table(text, warn=said.append, **options)
    return dict(zip(table.names, table.stacks, strict=True)), " ".join(said)


@pytest.mark.parametrize(
    "text",
    [
        "Ann Ash 1,250,000 (62 bb)\nBo 830,000 (42 bb)",
        "Seat 1: Ann Ash - 1,250,000 (62 bb)\n\nSeat 2: Bo - 830,000 (42 bb)",
        "1. Ann Ash – 1.250.000 – 62,5 BB\n2. Bo – 830.000 – 41,5 BB",
        "1 Ann Ash 1.25 million\n2 Bo 830k",
        "- Ann Ash: 1 250 000 chips\n- Bo: 830 000 chips",
        "3\tAnn Ash 1250000\n7\tBo 830000",
        "4;Ann Ash;UK;1250000\n9;Bo;Peru;830000",
        "1,1250000,Ann Ash\n2,830000,Bo",
        "Ann Ash,1250000,2024-05-01\nBo,830000,2024-05-01",
        "Seat\xa01: Ann\xa0Ash (1250000\xa0in chips)\n> Seat 2: Bo (830000)",
        "Ann Ash,1.250E+06\nBo,8.300E+05",
        "Ann Ash 1,25 млн\nBo 0,83 млн",
        "   name  stack\n0  Ann Ash  1250000\n1  Bo  830000",
        "Seat 1: Ann Ash (1250000 in chips)\nSeat 2: Bo (830000)",
        "Ann Ash (1,250,000)\nBo (830,000)",
        "Ann Ash 1.250.000,00\nBo 830.000,00",
        "1= Ann Ash 1250000\n1= Bo 830000",
        "Место 1: Ann Ash (1250000 фишек)\nМесто 2: Bo (830000 фишек)",
        "Ann Ash, 1,250,000\nBo, 830,000",
        "Seat 1: Ann Ash (1250000 in chips, $2.40 bounty)\n"
        "Seat 4: Bo (830000 in chips) is sitting out",
        "Seat 1: Ann Ash (1250000, 2.50€ bounty)\nSeat 4: Bo ( 830000 )",
        "Seat 1\tAnn Ash\tRoomA\t1.250.000\nSeat 2\tBo\tRoomB\t830.000",
        "Seat | Player | Country | Chip Count | Big Blinds |\n"
        "1 | Ann Ash | France | 1,250,000 | 18,7 |\n2 | Bo | Peru | 830,000 | 13 |",
        "| Player | Chips |\n|---|--:|\n| Ann Ash | 1,250,000 |\n| Bo | 830,000 |",
        "Player  Chips  Seat\nAnn Ash  1250000  3\nBo  830000  7",
        "Player Chips\nAnn Ash 1250000\nBo 830000",
        "Rank,Player,Chips\n1,Ann Ash,1250000\n2,Bo,830000\nTotal,,2080000",
        "Total chips in play: 2,080,000\nAnn Ash 1,250,000\nBo 830,000",
    ],
)
def test_counts_as_reports_and_clients_print_them(text):
    assert read(text) == (ANN_AND_BO, "")


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("Seat 1: 4410 (2150).\nSeat 3: 1900777 (4300).", {"4410": 2150, "1900777": 4300}),
        (
            "Seat 1: Hero (4,120,500 in chips)\nSeat 2: 0fe1 (974,250 in chips)",
            {"Hero": 4_120_500, "0fe1": 974_250},
        ),
        ("Seat 1: Player 1 (50)\nSeat 2: Player 2 (30)", {"Player 1": 50, "Player 2": 30}),
        ("Seat 1: g1 (3,250,400)\nSeat 2: g2 (1,749,600)", {"g1": 3_250_400, "g2": 1_749_600}),
        ("Seat 1: al ( 1 123 650 )\nSeat 9: cy ( 324 600 )", {"al": 1_123_650, "cy": 324_600}),
        (
            "Seat 1: Big Blind (1,600 in chips)\nSeat 2: UTG [ME] (2,250 in chips)\n"
            "Seat 3: Total (800 in chips)\nSeat 4: top player (350 in chips)",
            {"Big Blind": 1600, "UTG [ME]": 2250, "Total": 800, "top player": 350},
        ),
        ("Seat 1: Ann (UK) (900)\nSeat 2: agent 777 (500)", {"Ann (UK)": 900, "agent 777": 500}),
        (
            "Table 'Oak 2' 9-max Seat #1 is the button\nSeat 2 is the button\n"
            "Seat 1: al (€4,100.00 in chips) DEALER\nSeat 2: cy (€950.00 in chips, €9 bounty)\n"
            "cy posts ante (25)\n*** SUMMARY ***\n"
            "Seat 1: al collected (300)\nSeat 2: cy (big blind) folded",
            {"al": 4100, "cy": 950},
        ),
    ],
)
def test_seat_lines_whatever_the_names_and_the_lines_around(text, players):
    assert read(text) == (players, "")
    assert poker.read_table(text).read_as.startswith("Stacks read as seat lines")


@pytest.mark.parametrize(
    ("text", "passed"),
    [
        ("Day 2 chip counts\nAnn Ash 1250000\nBo 830000", "line 1 ('Day 2 chip counts')"),
        ("$10,000 Main Event\nAnn Ash 1250000\nBo 830000", "line 1 ('$10,000 Main Event')"),
        ("Final 2026\n1. Ann Ash 1250000\n2. Bo 830000", "line 1 ('Final 2026')"),
        ("25.12.2026\n\nAnn Ash,1250000\nBo,830000", "line 1 ('25.12.2026')"),
        ("Day,2\nname,stack\nAnn Ash,1250000\nBo,830000", "line 1 ('Day,2')"),
        ("Ann Ash;1250000\nBo;830000\nAverage;1040000", "line 3 ('Average;1040000')"),
    ],
)
def test_what_is_passed_over_is_named(text, passed):
    assert read(text) == (ANN_AND_BO, "")
    assert f"passing over {passed}." in repr(poker.read_table(text))


@pytest.mark.parametrize("amounts", [(5000, 3000, 500), (12000, 4500, 800, 75), (9000, 1500, 50)])
def test_commas_part_long_and_short_amounts_alike(amounts):
    text = ",".join(map(str, amounts))
    table = poker.read_table(text, text)
    assert table.stacks == table.prizes == amounts


def test_a_short_stack_is_not_joined_to_the_next():
    with pytest.raises(InputError, match="two ways"):
        read("750 980,000")


def test_names_on_one_line_are_told_to_take_a_line_each():
    with pytest.raises(InputError, match="a line for each name"):
        read("Ann 500, Bo 300")


def test_a_mistyped_last_prize_is_not_taken_for_an_unpaid_place():
    with pytest.raises(InputError, match="line 3"):
        poker.read_table([5, 3, 2], "1st $500\n2nd $300\n3rd $2OO")


def test_a_workbook_of_one_column_may_have_a_heading(tmp_path):
    book = Workbook()
    for cell in ("Chips", 500, 300):
        book.active.append([cell])
    book.save(tmp_path / "stacks.xlsx")
    assert read(tmp_path / "stacks.xlsx")[0] == {"Player 1": 500, "Player 2": 300}


def test_first_and_last_names_are_joined():
    text = "First Name\tLast Name\tStack\nAl\tElm\t1,630,000\nAl\tFir\t1,040,000"
    assert read(text) == ({"Al Elm": 1_630_000, "Al Fir": 1_040_000}, "")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Seat 1: Ann (9)\nSeat 2: Bo (8)\n\nSeat 1: Ann (7)", 4, "keep one hand"),
        ("Seat 1: Ann (900)\nSeat 2 Bo (800)\nSeat 3: Cy (5)", 2, "is no seat line"),
        ("Seat 1: Ann (900)\nSeat 2: Bo (8OO)", 2, "is no seat line"),
        ("Seat 1: Ann (900)\nSeat 2: Bo (8) (800)", 2, "is no seat line"),
        ("Seat 1: Ann 12,500 (62)\nSeat 2: Bo 8,200 (41)", 1, "has two amounts"),
        ("Seat 1: Ann 1.5 million (75)\nSeat 2: Bo 2 million (100)", 1, "has two amounts"),
        ("Seat 1: Ann-12,500 (62)\nSeat 2: Bo 8,200 UK (41)", 1, "has two amounts"),
        ("Player,Chips (in thousands)\nAnn,125\nBo,83", 1, "has the unit"),
        ("Имя;Стек, тыс.\nАня;125\nОля;83", 1, "has the unit"),
        ("Final Table Day 3\nAnn 700\nBo 200", 1, "may be a title"),
        ("Ann 2025\nBo: 700\nCy: 200", 1, "may be a title"),
        ("Seat\tName\tChips\tBB\n1\tBo\t800\t4\nAnn\t12500\t62", 3, "too few cells"),
        ("Player  Seat  Chips  BB\nAnn  12500  62\nBo  2  800  4", 2, "too few cells"),
        ("name,stack\nAnn,12,500\nBo,800", 2, "too many cells"),
        ("name,seat,stack\nLee, Bo,3,500\nCy,4,800", 2, "too many cells"),
        ("name,stack,chips\nAnn,1,2", 1, "which column has the stacks"),
        ("Name,Chips,,Name,Chips\nAnn,500,,Cy,400", 1, "list the players in one column"),
        ("Player,Chips (k)\nAnn,125\nBo,83", 1, "has the unit"),
        ("name,stack,note\nAnn,12,500\nBo,800,short", 2, "cut at its comma"),
        ("name,stack,note\nAnn,12,5k\nBo,800,x", 2, "cut at its comma"),
        ("Name, Chips\nAnn 125,500 chips\nBo 98,200 chips", 2, "remove line 1"),
        ("Final table, chip counts\n1\tAnn\t125,500\n2\tBo\t98,200", 2, "remove line 1"),
        ("Chips, Name\n12,500 Ann\n8,200 Bo", 2, "remove line 1"),
        ("name,stack\nAnn,500\nBo van der Berg Jr.,", 3, "is missing"),
        ('name,stack\n"Ann,500\nBo,800', 2, "a quotation mark"),
        pytest.param("Bo,800\n" * 300 + "Ann,4,5000", 301, "other columns", id="late"),
        ("Ann\t62 BB\t3\nBo\t42 BB\t7", 1, "which cell is the stack"),
        ("Ann 500\t250\nBo 900\t125", 1, "may have its stack in its name"),
        ("1,Ann\n2,Bo\n3,Cy", 1, "no stack"),
        ("Ann,\nBob,5", 1, "no stack"),
        ("Ann,NaN\nBob,5", 1, "no stack"),
        ("Ann: out\nBob: 5", 1, "no stack"),
        ("Ann 3OOO\nBo 500", 1, "no stack"),
        ("Ann 12 millones\nBo 3000", 1, "no stack"),
        ("1 Ann 12500\n2 Bo\n3 Cy 4100", 2, "no stack"),
        ("Ann 500\nBo 300\nPayouts:\n1st 70\n2nd 30", 3, "no stack"),
        ("1,250,000 Ann\n830,000 Bo", 1, "no stack"),
        ("5000\n3OOO\n2000", 2, "must be a number"),
        ("Ann 12500 62\nBo 3000 15", 1, "more than one amount"),
        ("Ann: 12500 BB: 62\nBo: 3000 BB: 15", 1, "more than one amount"),
        ("Ann 2 ($12,500)\nBo 1 ($8,200)", 1, "more than one amount"),
        ("Ann (500) $250\nBo (900) $125", 1, "more than one amount"),
        ("Ann - 700\nbo 44 - 19\nCy - 900", 2, "more than one amount"),
        ("Ann 500 250\nBo 900 125", 1, "one amount or two"),
        ("Bo,800\nagent 777,991,287", 2, "one amount or two"),
        ("Team 1,500\nTeam 2,300", 1, "or two cells"),
        ("Final Boss (12500)\nBo 8200\nCy 4100", 1, "differs from the rows below"),
        ("Ann 700\nBo 200\n1st 100", 3, "is unlike line 1"),
        ("Spring Open 2026\nAnn 700\nBo 200", 1, "may be a title"),
        ("Spring Open 7\nAnn: 700\nBo: 200", 1, "may be a title"),
        ("Ann 700\nAnte 25\nBo 200", 2, "may be no player"),
        ("Ann 700\nTable 2\nBo 200", 2, "may be no player"),
        ("Ann,700\nBo,200\n,900", 3, "has no name"),
        ("Ann,5\nBob,6\nTotal,12", 3, "not the sum of the stacks, 11"),
        ("Ann 700\nBo 200\nCy 50\nYhteensä 950", 4, "is the sum of the stacks above"),
        ("Ann 700\nBo 200\nWinner $500", 3, "another unit"),
        ("Ann 62 bb\nBo 4200", 2, "another unit"),
        ("Ann 1.2M\nBo 800.000", 2, "two ways"),
        ("Ann;1,250k\nBob;800", 1, "two ways"),
        ("Ann 12.4M\nBo 8.3", 2, "may lack a k or an M"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, line, cause):
    with pytest.raises(InputError, match=rf"^line {line}\b.*{cause}") as refusal:
        read(text)
    assert "\\" not in str(refusal.value)


def test_numbers_that_tell_players_apart_stay_in_their_names():
    assert read("Team 1\t500\nTeam 2\t300") == ({"Team 1": 500, "Team 2": 300}, "")
    assert read("Player 1,500\nPlayer 2,300") == ({"Player 1": 500, "Player 2": 300}, "")
    assert read("name,stack\nann-1,25\nUTG+1,400") == ({"ann-1": 25, "UTG+1": 400}, "")


def test_a_chosen_column_is_used_or_refused():
    assert read("Ann,3,125\nBo,7,820", stack_column=3) == ({"Ann": 125, "Bo": 820}, "")
    with pytest.raises(InputError, match="no columns to choose from"):
        read("Ann 500 1200\nBo 300 2400", stack_column=2)


def test_empty_rows_count_towards_the_limit_unless_they_come_last():
    assert read("Ann,500\nBo,300\n" + ",\n" * 500_000) == ({"Ann": 500, "Bo": 300}, "")
    with pytest.raises(LimitError):
        read("Ann,500\n" + ",\n" * 500_000 + "Bo,300")


def test_a_colon_keeps_digits_in_a_name():
    assert read("agent 777: 500\n007: 80") == ({"agent 777": 500, "007": 80}, "")


def test_stacks_may_all_be_in_big_blinds():
    assert read("Seat 1: Ann (62.5 BB)\nSeat 2: Bo (15bb)") == ({"Ann": 62.5, "Bo": 15}, "")
    assert read("Player\tStack\nAnn\t62.5 BB\nBo\t15 BB") == ({"Ann": 62.5, "Bo": 15}, "")


def test_ranks_in_front_of_bare_stacks_are_refused(tmp_path):
    path = tmp_path / "stacks.txt"
    path.write_text("1 500\n2 300\n3 250\n")
    with pytest.raises(InputError, match="start each line with a rank"):
        read(path)


def test_the_models_load_without_the_readers():
    code = "import sys, cardodds.poker; sys.exit('cardodds.reading.numbers' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_file_with_one_line_of_stacks(tmp_path):
    path = tmp_path / "stacks.txt"
    path.write_text("250,150,100\n")
    assert read(path)[0] == {"Player 1": 250, "Player 2": 150, "Player 3": 100}


def test_a_repeated_name_is_a_python_warning_by_default():
    with pytest.warns(UserWarning, match="listed more than once") as caught:
        poker.read_table("Ann 500\nAnn 300")
    assert caught[0].filename == __file__


def test_a_series_brings_its_names():
    stacks = pd.Series({"Ann": 3000, "Bo": 3000, "Cy": 1500})
    table = poker.read_table(stacks, pd.Series([250, 150, 100.0]))
    assert table == poker.read_table("3k 3k 1.5k", "250/150/100", names="Ann, Bo, Cy")
    assert poker.equities(stacks, table.prizes, exact=True)[table.seat("cy")] == Fraction(430, 3)


@pytest.mark.parametrize(
    ("stacks", "advice"),
    [
        (pd.DataFrame([[5000, 3000, 2000]]), "one of its columns"),
        ({"Ann": 5000, "Bo": 3000}, "values"),
        ({5000, 3000}, "square brackets"),
    ],
    ids=["frame", "dict", "set"],
)
def test_a_look_alike_of_a_list_is_refused_with_what_to_pass(stacks, advice):
    for call in (poker.read_table, poker.equities, poker.deal):
        for arguments in [(stacks, [70, 30]), ([5, 3], stacks)]:
            with pytest.raises(InputError, match=advice):
                call(*arguments)
    with pytest.raises(InputError, match=advice):
        poker.all_in([5, 3], [70, 30], caller=0, shover=1, posted=stacks)


def test_text_is_no_list_of_stacks_and_an_endless_list_ends():
    with pytest.raises(InputError, match="square brackets"):
        poker.equities("532", [70, 30])
    with pytest.raises(LimitError):
        poker.equities(count(1), [70, 30])


def test_a_comparison_holds_each_models_own_answer():
    table = poker.read_table([8001, 1000, 1000], [250, 150, 100, 5], names=["<b>", "Bo", "Cy"])
    priced = poker.compare(table, leave=Decimal("0.50"))
    assert list(priced.left_out) == ["ruin"]
    for model, amounts in priced.amounts.items():
        assert amounts == poker.deal(table.stacks, table.prizes, model=model, leave=0.5)
    assert priced.to_frame().drop(columns="stack").sum().tolist() == pytest.approx([499.5] * 4)
    assert "<b> gets more than first prize" in repr(priced)
    assert "<b>" not in priced._repr_html_()
    with pytest.raises(InputError, match="bets"):
        poker.compare(table, models=["ruin", "harville"])


def test_a_call_that_gains_nothing_can_be_shown():
    assert "infinite" in repr(poker.AllIn(1.0, 1.0, 0.0, 1.0, float("inf"), 1.0))


@pytest.mark.parametrize(
    ("text", "cause", "as_a_player"),
    [
        ("Spring Open: 150\nAnn 500\nBo 300", "separator", "Spring Open 150"),
        ("Spring Open - 150\nAnn: 500\nBo: 300", "separator", "Spring Open: 150"),
        ("Spring Open: 150\n1 Ann: 500\n2 Bo: 300", "rank", "3 Spring Open: 150"),
        ("Spring Open 150\nAnn 500 (5 bb)\nBo 300 (3 bb)", "remark", "Spring Open 150 (1 bb)"),
        ("Spring Open;150\nAnn;500 (5 bb)\nBo;300 (3 bb)", "remark", "Spring Open;150 (1 bb)"),
        ("Spring Open 150\nAnn 500 chips\nBo 300 chips", "unit", "Spring Open 150 chips"),
        ("Spring Open 1500\nAnn 12,500\nBo 8,000\nCy 900", "grouping", "Spring Open 1,500"),
        ("Spring Open;150;\nAnn;500;UK\nBo;300;Peru", "columns", "Spring Open;150;UK"),
        ("Spring Open: 150\n\nAnn: 500\nBo: 300", "gap", "Spring Open: 150"),
        ("Spring Open,150\n\nAnn,500\nBo,300", "gap", "Spring Open,150"),
    ],
)
def test_a_first_row_unlike_the_others_is_refused_and_both_mends_work(text, cause, as_a_player):
    with pytest.raises(InputError, match=f"^line 1, .*may be a title.*{cause}"):
        read(text)
    others = text.partition("\n")[2].lstrip()
    assert list(read(f"{as_a_player}\n{others}")[0]) == ["Spring Open", *read(others)[0]]


@pytest.mark.parametrize("first", ["Spring Open 150", "bo 44: 150"])
def test_a_first_row_that_cannot_differ_is_a_player(first):
    assert list(read(f"{first}\nAnn 12,500\nBo 8,000")[0].values()) == [150, 12500, 8000]


def test_one_ranked_line_does_not_make_a_title_of_the_player_above():
    with pytest.raises(InputError, match=r"^line 2, .*is unlike line 1"):
        read("Ann 300\n# 1 fan 500")
