import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from itertools import count

import pandas as pd
import pytest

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
        "1,250,000 Ann Ash\n830,000 Bo",
        "Ann Ash 1,25 млн\nBo 0,83 млн",
        "   name  stack\n0  Ann Ash  1250000\n1  Bo  830000",
        "Seat 1: Ann Ash (1250000 in chips)\nSeat 2: Bo (830000)",
        "1250000 Ann Ash\n830000 Bo",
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
    ("text", "doubt"),
    [
        ("Final table 2026\nAnn Ash 1250000\nBo 830000", "'Final table 2026', has no stack"),
        ("Day 2 chip counts\nAnn Ash 1250000\nBo 830000", "is read as a title"),
        ("Ann Ash 1250000\nTable 2\nBo 830000", "'Table', is not read as a player"),
        ("Ann Ash 1250000\nBo 830000\nFirst prize 700", "'First prize', is not read as a player"),
        ("25.12.2026\nAnn Ash 1250000\nBo 830000", "is read as a title"),
        ("50k GTD\nAnn Ash 1250000\nBo 830000", "is read as a title"),
        ("$10,000 Main Event\nAnn Ash 1250000\nBo 830000", "is read as a title"),
        ("Ann Ash,1250000\nBo,830000\nSide pot,75", "'Side pot', is not read as a player"),
        ("Friday 13 May\nAnn Ash 1250000\nBo 830000", "is read as a title"),
        ("Player,Chips (k)\nAnn Ash,1250000\nBo,830000", "'(k)' is not applied"),
        ("Blinds: 10000\nAnn Ash 1250000\nBo 830000", "'Blinds', is not read as a player"),
        ("Ann Ash 1 250 000\nBo 830 000", "spaces are read as grouping"),
        ("Player,Starting stack,Current\nAnn Ash,5,1250000\nBo,5,830000", "'Current' is read"),
        ("Cy,500\nname,stack\nAnn Ash,1250000\nBo,830000", "'Cy', is above the header"),
        (
            "Table '2 9' 9-max Seat #1 is the button\nSeat 1: Ann Ash (1250000 in chips)\n"
            "Seat 2: Bo (830000 in chips)\nBo: posts the ante 75",
            "only the seats of the hand are read",
        ),
    ],
)
def test_what_is_set_aside_or_guessed_is_mentioned(text, doubt):
    players, said = read(text)
    assert players == ANN_AND_BO
    assert doubt in said


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Ann 700\nBo 200\nZusammen 900", "'Zusammen 900', is the sum"),
        ("Ann 700\nBo 200\nSchnitt 450", "'Schnitt 450', is the mean"),
        ("Ann 700\nBo 200\n1st: $100", "line 3, '1st: $100', is money among chips"),
        ("Ann 700\nBo 200\n150", "line 3, '150', has no name"),
        ("Spring Open 2026\nAnn 700\nBo 200", "remove it if it is a title"),
        ("Spring Open 7\nAnn 7000\nBo 2000", "'Spring Open 7', is far smaller"),
        ("Ann 7000\nBo 2000\nPage 1", "'Page 1', is far smaller"),
        ("Ann 700\nPot 450\nBo 200", "'Pot 450', has an unlikely name"),
        ("name,stack\nAnte,700\nBo,200\nCy,900", "'Ante,700', has an unlikely name"),
        ("Ann 700\nLevel 8200\nBo 900", "'Level 8200', has an unlikely name"),
        ("Schnitt 450\nAnn 700\nBo 200", "'Schnitt 450', is the mean"),
        ("Ann - 700\nbo 44 - 19\nCy - 900", "may be 'bo 44' with 19"),
        ("name,stack\nAnn 12,500\nBo,800\nCy,900", "'12,500' is read as two cells"),
        ("Ann 12,500\nBo,800\nCy,900", "may be 'Ann 12' with 500"),
        ("Ann 700\nBo 200\nWinner $500", "line 3, 'Winner $500', is money among chips"),
        ("Ann 12.4M\nBo 8.3\nCy 2.9", "line 2: the stack of Bo, '8.3', is read as it stands"),
        ("1 Ann\n2 Bo\n3 Cy", "like seats or ranks"),
        ("Ann 700\nbo 44 2000\nCy 900", "may be 'bo 44' with 2000"),
    ],
)
def test_a_row_that_may_be_no_player_is_never_one_in_silence(text, doubt):
    players, said = read(text)
    assert len(players) == 3
    assert doubt in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann 12500 62\nBo 3000 15", "line 1 has more than one amount, 12500 and 62"),
        ("Ann: 12500 BB: 62\nBo: 3000 BB: 15", "line 1 has no stack"),
        ("Seat\tName\tChips\tBB\n1\tBo\t800\t4\nAnn\t12500\t62", "line 3 has too few cells"),
        pytest.param("Bo,800\n" * 300 + "Ann,4,5000", "line 301 has too many cells", id="late"),
        ("Ann 500\t250\nBo 900\t125", "line 1 has more than one amount, 500 and 250"),
        ("Ann 500 250\nBo 900 125", "line 1 can be read in two ways, as one number or two"),
        ("Ann: 5000, 2500\nBo: 8000, 4000", "line 1 has no stack"),
        ("Ann 3OOO\nBo 500", "line 1 has no stack"),
        ("Name, Chips\nAnn 125,500 chips\nBo 98,200 chips", "line 2: '125,500' .* remove line 1"),
        ("Final table, chip counts\nAnn: 125,500\nBo: 98,200", "remove line 1"),
        ("Final table, chip counts\n1\tAnn\t125,500\n2\tBo\t98,200", "remove line 1"),
        ("Name, Chips\nann1 125,500\nPlayer 1 12,500", "remove line 1"),
        ("Chips, Name\n12,500 Ann\n8,200 Bo", "remove line 1"),
        ("Final Boss (12500)\nBo 8200\nCy 4100", "line 1 is not laid out"),
        ("Seat 1: Ann (900)\nSeat 2: 123456 (800)\nSeat 3: Cy (400)", "line 2 is not laid out"),
        ("1 Ann 12500\n2 Bo\n3 Cy 4100", "line 2 is not laid out like the others"),
        ("Ann 12500\nBo 8200\n3 places paid", "line 3 is not laid out like the others"),
        ("Seat 1: Ann (900)\nSeat 2: Bo (800)\nBo posts 20", "line 3 is not laid out"),
        ("Ann 2 ($12,500)\nBo 1 ($8,200)", "line 1 has more than one amount"),
        ("Ann, 34 (12500)\nBo, 41 (8200)", "line 1 has more than one amount"),
        ("Ann 500 1200\nBo 300 2400", "line 1 may be 'Ann 500' with 1200 chips"),
        ("Ann 62 bb $500\nBo 42 bb $300", "line 1 may be 'Ann 62 bb' with"),
        ("Ann\t62 BB\t3\nBo\t42 BB\t7", "line 1 may be 'Ann 62 BB' with 3"),
        ("Ann,12500\nBo,8200,Cy,4100\nDi,900", "line 2 has too many cells"),
        ("Name,Chips,,Name,Chips\nAnn,500,,Cy,400", "list the players in one column"),
        ("Ann 1.2M\nBo 800.000", "line 2: the stack of Bo, '800.000', can be read in two ways"),
        ("name,stack,note\nAnn,12,500 (62 bb)\nBo,800,x", "one number or two cells"),
        ("name,stack,note\nAnn,12,5k\nBo,800,x", "one number or two cells"),
        ("Ann (500) $250\nBo (900) $125", "line 1 has more than one amount"),
        ("Ann (12k) 150\nBo (9k) 125", "line 1 has more than one amount"),
        ("Ann - 50 - 6\nBo - 35 - 9", "line 1 has more than one amount"),
        ("Ann 62 bb\nBo 4200", "line 2: the stack of Bo, '4200', is in another unit"),
        ("Ann 500\nBo Birch has 900 chips at the break.\nCy 100", "line 2 has no stack"),
        ("name,stack\nAnn,500\nBo van der Berg de Groot Jr.,", "line 3: the stack of Bo van"),
        ("Ann 500\nBo 300\nPayouts:\n1st 70\n2nd 30", "line 3 has no stack"),
        ("Ann 12 millones\nBo 3000", "line 1 has no stack"),
        ("Ann 3000\n12 M Smith", "line 2 has no stack"),
        ("Seat 1: Ann (900)\nSeat 2: agent 777 (500)", "line 2"),
        ("name,stack,note\nAnn,12,500\nBo,800,short", "one number or two cells"),
        ("name,seat,stack\nLee, Bo,3,500\nCy,4,800", "too many cells"),
        ("Player  Seat  Chips  BB\nAnn  12500  62\nBo  2  800  4", "line 2 has too few cells"),
        ('name,stack\n"Ann,500\nBo,800', "line 2 has a quotation mark"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_numbers_that_tell_players_apart_stay_in_their_names():
    assert read("name,stack\nTeam 1,500\nTeam 2,300") == ({"Team 1": 500, "Team 2": 300}, "")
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
    assert read("Ann 62.5 BB\nSeat 2: Bo (15bb)") == ({"Ann": 62.5, "Bo": 15}, "")
    assert read("Player\tStack\nAnn\t62.5 BB\nBo\t15 BB") == ({"Ann": 62.5, "Bo": 15}, "")


def test_ranks_in_front_of_bare_stacks_are_mentioned(tmp_path):
    path = tmp_path / "stacks.txt"
    path.write_text("1 500\n2 300\n3 250\n")
    assert "like seats or ranks" in read(path)[1]


def test_the_models_load_without_the_readers():
    code = "import sys, cardodds.poker; sys.exit('cardodds.reading.numbers' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_file_with_one_line_of_stacks(tmp_path):
    path = tmp_path / "stacks.txt"
    path.write_text("250,150,100\n")
    assert read(path)[0] == {"Player 1": 250, "Player 2": 150, "Player 3": 100}


def test_a_guess_is_a_python_warning_by_default():
    with pytest.warns(UserWarning, match="read as two amounts") as caught:
        poker.read_table("12,500,8,200")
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
