from crudeoil_ee import Extractor
from crudeoil_ee.document import Document, Entity
from crudeoil_ee.extraction.evaluation import with_gold_entities


def test_gold_entities_of_a_type_that_the_model_lacks_are_left_out():
    text = "Brent fell on Mars."
    entities = [Entity(0, 5, "Brent", "COMMODITY"), Entity(14, 18, "Mars", "PLANET")]
    (found,) = with_gold_entities(Extractor.load().annotator, [Document(text, entities=entities)])
    assert [entity.text for entity in found.entities] == ["Brent"]
    assert [argument.text for argument in found.events[0].arguments] == ["Brent"]
