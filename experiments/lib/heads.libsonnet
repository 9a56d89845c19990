// The heads with the paper's settings. Change one with +, as in `heads.entities + { weight: 2 }`.
{
  entities: { type: 'bio_crf_tagger', layer: 'entities', decoder: 'crf' },
  triggers: { type: 'bio_crf_tagger', layer: 'triggers', decoder: 'crf' },
  roles: { type: 'gcn_role_classifier', k: 1, channels: { pos: 50, entity: 50 } },
  property(name, scope):: { type: 'property_classifier', name: name, span_extractor: scope },
}
