import pytest

from crudeoil_ee.corpora.examples import Example
from crudeoil_ee.corpora.markup import parse_markup
from crudeoil_ee.errors import UserError
from crudeoil_ee.training.teaching.report import old_events_report, type_report
from crudeoil_ee.training.teaching.rounds import merge_rounds

DEALS = [f"[Eni](BUYER) will [buy](!TAKEOVER) firm {number}." for number in range(4)]


def merged(earlier, lines, remarks=None):
    new = [Example(parse_markup(line), f"line {at}") for at, line in enumerate(lines, 1)]
    return merge_rounds(earlier, new, ["OUTAGE"], ([] if remarks is None else remarks).append)


def test_a_later_line_corrects_an_earlier_one():
    examples = merged(merged([], DEALS), ["Eni will buy firm 0."])
    assert [len(example.events) for example in examples] == [0, 1, 1, 1]


def test_earlier_lines_say_nothing_of_a_later_type():
    examples = merged(merged([], DEALS), [f"A [probe](!PROBE) of firm {n}." for n in range(3)])
    assert (examples[0].types, examples[-1].types) == ({"TAKEOVER"}, {"TAKEOVER", "PROBE"})


def test_known_types_and_stray_roles_are_remarked_on():
    remarks = []
    examples = merged([], [*DEALS, "It [shut](!OUTAGE).", "[BP](BYUER) [bids](!TAKEOVER)"], remarks)
    assert examples[4].events == []
    assert "already has: OUTAGE" in remarks[0]
    assert remarks[1] == "line 6: the role BYUER is marked only here. Did you mean BUYER?"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "no sentence"),
        (["Oil fell."], "no trigger is marked"),
        (["It [shut](!OUTAGE)."], "already has OUTAGE"),
        ([*DEALS, "BP [bids](!TAKOVER)."], "line 5: .* TAKOVER has 1. Did you mean TAKEOVER"),
        (["They [struck](!STRIKE)."], "fixed meaning"),
    ],
)
def test_what_cannot_teach_is_refused(lines, cause):
    with pytest.raises(UserError, match=cause):
        merged([], lines)


def test_a_perfect_score_without_look_alikes_is_qualified():
    counts = {"triggers": 4, "triggers_found": 4, "triggers_right": 4}
    report = "\n".join(type_report("TAKEOVER", {"counts": counts, "wrong": []}, {}))
    assert "found 4 of 4" in report and "Too few look-alikes (0)" in report and "rough" in report


def test_a_changed_old_event_is_counted():
    before = parse_markup("[Oil](ITEM) [fell](!DOWN) after the bid.")
    after = parse_markup("Oil [fell](!DOWN) after the [bid](!TAKEOVER).")
    report = old_events_report([before], [after], ["TAKEOVER"], "news")
    assert "of 1 events, 1 changed or went, and 1 came" in report
