from decimal import Decimal

import pytest

from cardodds import InputError, LimitError
from cardodds.reading.lists import read_amounts, split_names


def read(text, mark=None):
    said = []
    return read_amounts(
        text, "the list", lambda i: f"amount {i + 1}", mark=mark, warn=said.append
    ), said


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("250,150,100", "250 150 100"),
        ("250,\n150,\n100", "250 150 100"),
        ("3000, 3000,1500", "3000 3000 1500"),
        ("$70,30", "70 30"),
        ("$500,300,200", "500 300 200"),
        ("$1,261,095", "1261095"),
        ("$120,000 $85,000 $60,000", "120000 85000 60000"),
        ("$1,500,$900,$600", "1500 900 600"),
        ("$4 500 $2 700", "4500 2700"),
        ("$4 500\r\n$2 700\r\n\r\n$950", "4500 2700 950"),
        ("US$8.15 million / US$4.7 million", "8150000 4700000"),
        ("1.250,50 € 900,25 €", "1250.5 900.25"),
        ("15 000 руб., 9 000 руб.", "15000 9000"),
        ("125 500\n98 200\n45 300", "125500 98200 45300"),
        ("12,500\t8,200", "12500 8200"),
        ("1,250,000; 980,000; 760,500", "1250000 980000 760500"),
        ("1.250.000; 980.000", "1250000 980000"),
        ("5,000, 3,000, 1,500", "5000 3000 1500"),
        ("120 000  6 800  732", "120000 6800 732"),
        ("893€,\n262€", "893 262"),
        ("516 €\n86 €", "516 86"),
        ("125\xa0500 110\xa0200", "125500 110200"),
        ("1st €500 ($540)\n2nd €1,300 ($1,404)", "500 1300"),
        ("234\t39", "234 39"),
        ("50%,30%,20%", "50 30 20"),
        ("62,5 % 37,5 %", "62.5 37.5"),
        ("1st: $1,261,095 2nd: $899,295 3rd: $593,140", "1261095 899295 593140"),
        ("Payouts\n\n1st place – $500 (50%)\n\n2nd place – $300 (30%)", "500 300"),
        ("1. $4500\n2. $2700\n3. $1800", "4500 2700 1800"),
        ("1. $4500 2. $2700", "4500 2700"),
        ("1\t4,500\n2\t2,700\n3-4\t900", "4500 2700 900 900"),
        ("1 $500\n2 $300", "500 300"),
        ("1st-$500\n2nd-$300", "500 300"),
        ("1st-50,000\n2nd-3rd-20,000", "50000 20000 20000"),
        ("1 место 500р, 2 место 300р", "500 300"),
        ("500 Euro, 300 Euro", "500 300"),
        ("$500 (50%), $300 (30%)", "500 300"),
        ("1) 500, 2) 300", "500 300"),
        ("| 1 | $500 |\n| 2 | $300 |", "500 300"),
        ("1st $500\n2nd-3rd $100 each\n4th - 5th: $50", "500 100 100 50 50"),
        ("3rd 20%, 2nd 30%, 1st 50%", "50 30 20"),
        ("1st Ann Ash $500\n2nd Bo Birch $300", "500 300"),
        ("1 место 15 000 ₽\n2 место 9 000 ₽", "15000 9000"),
    ],
)
def test_lists_that_have_one_meaning(text, amounts):
    assert read(text) == (list(map(Decimal, amounts.split())), [])


@pytest.mark.parametrize(
    ("text", "amounts", "doubt"),
    [
        ("12,500,8,200", [12, 500, 8, 200], "'12,500', read as two"),
        ("12 500 8 200", [12, 500, 8, 200], "'12 500', read as two"),
        ("50,30, 20", [50, 30, 20], "'50,30', read as two"),
        ("$899,295", [899295], "one amount"),
        ("$376 204.75", [376, 204.75], "two amounts"),
        ("$500 $250\n$200 $100", [500, 250, 200, 100], "several amounts on a line"),
        ("10k; 6; 4", [10000, 6, 4], "amount 2, '6', is read as it stands"),
    ],
)
def test_a_guess_is_mentioned(text, amounts, doubt):
    found, (said,) = read(text)
    assert found == amounts
    assert doubt in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("250,150, 100", "two ways"),
        ("125,5k, 98,2k", "two ways"),
        ("1,5M, 800k", "two ways"),
        ("47,5; 32,5; 20", 'decimal="comma"'),
        ("90,50, 40,25", "two ways"),
        ("1-50 000\n2-30 000", "not clear at place 1"),
        ("1st $500\n2nd $100 (2 places)", "not clear at place 2"),
        ("1st $500\n2nd $100 (x2)", "not clear at place 2"),
        ("3000,2000\n1000", "two ways"),
        ("€4.500 €2.700", "two ways"),
        ("1 500\n2 300", "with its place"),
        ("1;500\n2;300", "with its place"),
        ("$9 600 7 000", "two ways"),
        ("1st $500 3rd $100", "not clear at place 2"),
        ("1st $500 1st $100", "not clear at place 2"),
        ("1st $500 $300", "amount 1 must be a number"),
        ("1st 2 lakh", "amount 1 must be a number"),
        ("1st $500\n2nd $300\nTotal $800", "amount 2 must be a number"),
        ("Pool $800\n1st $500", "no place for 'Pool"),
        ("$540 €500\n$324 €300", "amount 2, '€500', is in another unit"),
        ("50%, $30", "another unit"),
        ("$250,,$100", "missing|number"),
        ("$250, -$100", "negative"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_decimal_mark_settles_a_doubt_and_nothing_else():
    assert read("€4.500 €2.700", ",")[0] == [4500, 2700]
    assert read("47,5; 32,5; 20", ",")[0] == [47.5, 32.5, 20]
    assert read("99.5,50", ",")[0] == [99.5, 50]


def test_a_range_cannot_fill_the_memory():
    with pytest.raises(LimitError):
        read("1st-999999th $5")


@pytest.mark.parametrize(
    "text", ["Ann Lee,,Cy", "Ann  Lee; ;Cy", 'Ann Lee\n""\nCy', "Ann Lee,\n,Cy"]
)
def test_names_keep_their_places(text):
    assert split_names(text) == ["Ann Lee", "", "Cy"]
