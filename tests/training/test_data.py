from collections import Counter
from pathlib import Path
from random import Random

import pytest
from allennlp.common.checks import ConfigurationError
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee.corpora.crudeoilnews.augmentation import augment
from crudeoil_ee.schema import Schema
from crudeoil_ee.text.alignment import labelled_passages
from crudeoil_ee.text.passage import EventMention, Mention, Passage, Role, cut_passages
from crudeoil_ee.training.dataset_readers.mixture_sampler import MixtureSampler
from crudeoil_ee.training.dataset_readers.passages import PassageReader
from crudeoil_ee.training.modules.parsers import Parser
from crudeoil_ee.training.modules.transition_system import Oracle, State

CORPUS = f"{Path(__file__).parents[2]}/fixtures/crudeoilnews"


def sentences(reader, path):
    return [" ".join(instance["passages"].metadata.words) for instance in reader.read(path)]


def test_held_out_and_repeated_sentences_are_left_out():
    train, dev = (sentences(PassageReader(), f"{CORPUS}:{split}") for split in ("train", "dev"))
    kept = sentences(PassageReader([f"{CORPUS}:dev"], distinct=True), [f"{CORPUS}:train"] * 2)
    assert sorted(kept) == sorted(set(train) - set(dev))
    assert (
        sentences(PassageReader([f"{CORPUS}:dev"]), [{"location": f"{CORPUS}:dev", "rewrites": 2}])
        == []
    )


def test_the_sampler_draws_each_share():
    parts = [
        f"{CORPUS}:train",
        {"location": f"{CORPUS}:dev", "share": 0.5},
        {"location": f"{CORPUS}:test", "share": 2},
    ]
    instances, sampler = list(PassageReader().read(parts)), MixtureSampler(5)
    batches = list(sampler.get_batch_indices(instances))
    assert len(batches) == sampler.get_num_batches(instances)
    drawn = Counter(instances[index]["share"].metadata for batch in batches for index in batch)
    assert drawn == {1: 48, 0.5: 6, 2: 12}


def test_augmented_sentences_keep_their_labels_on_the_right_words(dev):
    passage = list(labelled_passages(dev[0]))[1]
    original = list(passage.words)
    seen = set()
    for seed in range(40):
        for augmented in augment(passage, {"slid": "slide"}, Random(seed)):
            [event], words = augmented.events, augmented.words
            roles = {role.label: words[role.entity.start : role.entity.end] for role in event.roles}
            assert words[event.trigger.start : event.trigger.end] in (["slid"], ["slide"])
            assert (roles["ITEM"], roles["REFERENCE_POINT"]) == (["Brent"], ["Thursday"])
            assert roles["FINAL_VALUE"][-1] in ("barrel", "bbl", "b")
            if "not" in words:
                assert event.properties["polarity"] == "NEGATIVE"
                assert words[slice(*event.cues["polarity"])] == ["not"]
            seen.add((event.properties["polarity"], event.properties["modality"]))
    assert len(seen) == 4
    assert passage.words == original


def test_augmented_sentences_tell_a_change_from_a_level():
    [passage] = cut_passages("Oman cut output by 5 barrels today", (0, 34))
    passage.entities = [Mention(4, 6, "QUANTITY")]
    role = Role(passage.entities[0], "DIFFERENCE")
    passage.events = [EventMention(Mention(1, 2, "CAUSE_MOVEMENT_DOWN_LOSS"), [role])]
    found = {
        (new.words[role.entity.start - 1], new.words[role.entity.end - 1], role.label)
        for seed in range(10)
        for new in augment(passage, {}, Random(seed))
        for role in new.events[0].roles
    }
    assert found == {("to", "barrels", "FINAL_VALUE"), ("from", "barrels", "INITIAL_VALUE")}


@st.composite
def annotations(draw):
    passage, position = Passage([], [], (0, 0), range(0)), 0
    for gap, size, label in draw(
        st.lists(st.tuples(st.integers(0, 2), st.integers(1, 3), st.sampled_from("abXY")))
    ):
        mention = Mention(position + gap, position + gap + size, label)
        position = mention.end
        passage.entities.append(mention) if label in "ab" else passage.events.append(
            EventMention(mention)
        )
    passage.words = ["w"] * (position + draw(st.integers(0, 2)))
    for event in passage.events:
        labels = [draw(st.sampled_from([None, "r", "s"])) for _ in passage.entities]
        event.roles = [Role(e, r) for e, r in zip(passage.entities, labels, strict=True) if r]
    return passage


@settings(derandomize=True, deadline=None)
@given(annotations())
def test_replaying_the_oracle_rebuilds_the_annotation(passage):
    schema = Schema(("a", "b"), dict.fromkeys("XY", ("r", "s")), dict.fromkeys("rs", ("a", "b")))
    oracle, state = Oracle(passage, schema), State(len(passage.words))
    while not state.is_final:
        assert state.allows(oracle(state), schema)
        state.apply(oracle(state))
    assert (state.entities, state.events) == (passage.entities, passage.events)


def test_stanza_without_its_models_says_how_to_get_them(tmp_path):
    with pytest.raises(ConfigurationError, match=r"stanza\.download"):
        Parser.by_name("stanza")(folder=str(tmp_path)).annotate(cut_passages("Oil fell", (0, 8)))


def test_a_part_holds_types_out_or_takes_a_few_examples_of_them():
    def events(**keys):
        instances = PassageReader().read([{"location": f"{CORPUS}:train", **keys}])
        return Counter(f.trigger.label for i in instances for f in i["passages"].metadata.events)

    types = ["OVERSUPPLY", "MOVEMENT_DOWN_LOSS"]
    assert min(events()[label] for label in types) > 2
    assert events(types=types, examples=2) == dict.fromkeys(types, 2)
    assert events(without=types) + events(types=types) == events()
    with pytest.raises(ConfigurationError, match="shares"):
        events(shares=1)


def test_a_web_address_ends_where_chinese_goes_on():
    [passage] = cut_passages("见www.example.cn上中标", (0, 18))
    assert passage.words == ["见", "www.example.cn", "上", "中", "标"]
