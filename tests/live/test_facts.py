from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from oddsmith.live.facts import newer, stamp_of, stamped, value_of
from oddsmith.live.keys import Seal, code_of, typed_code


@given(st.lists(st.tuples(st.sampled_from(["a|", "b|"]), st.integers(0, 9))), st.randoms())
def test_changes_in_any_order_and_repeated_come_to_the_last_ones(writes, random):
    latest, changes = {}, []
    for name, value in writes:
        latest[name] = stamped(value, latest.get(name, ""))
        changes += [{name: latest[name]}] * 2
    random.shuffle(changes)
    known = reduce(lambda known, change: known | newer(change, known), changes, {})
    assert {name: value_of(fact) for name, fact in known.items()} == dict(writes)


def test_a_change_comes_after_one_from_a_clock_that_is_ahead():
    assert stamp_of(stamped(1, "9000000000000null")) == 9000000000001


def test_a_code_follows_from_its_secret_and_can_be_typed_loosely():
    code = code_of("a" * 32)
    assert code == code_of("a" * 32) != code_of("b" * 32)
    assert typed_code(f" {code[:3].lower()}-{code[3:]} ") == code
    assert typed_code(code[:5]) == typed_code("AEIOU1") == ""


def test_a_seal_hides_a_verdict_and_takes_back_only_its_own_facts():
    seal, vote = Seal.of("a" * 32), "votes 0123456789ab 1|0123456789ab"
    right, wrong = ({vote: stamped(ballot)} for ballot in ("true", 'false,"curve_for_line"'))
    assert len(seal.sealed(right)) == len(seal.sealed(wrong))
    assert seal.opened([seal.sealed(right), "é", None]) == right
    assert Seal.of("b" * 32).opened([seal.sealed(right)]) == {}
    assert seal.opened([seal.sealed({vote: "no stamp"})]) == {}
