from crudeoil_ee.corpora.labels import canonical_label


def test_only_a_role_loses_its_final_number():
    assert canonical_label("Reference-point-time2", is_role=True) == "REFERENCE_POINT"
    assert canonical_label(" Scope-3 ") == "SCOPE_3"
