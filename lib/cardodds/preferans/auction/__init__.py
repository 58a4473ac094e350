"""A whole deal of preferans: its rules, strategies near equilibrium, and the card made from them.

``docs/auction.md`` describes the study. The names here need only the standard library.
"""

from cardodds.preferans.auction.book_calls import BookCall, book_call
from cardodds.preferans.auction.card import card_figures
from cardodds.preferans.auction.stored import whole_deal_study
from cardodds.preferans.calls import Calls
from cardodds.preferans.scoring import settle
from cardodds.preferans.terms import Bid

__all__ = ["Bid", "BookCall", "Calls", "book_call", "card_figures", "settle", "whole_deal_study"]
