// The heads with the paper's settings. Change one with +, as in `heads.entities + { weight: 2 }`.
{
  entities: { type: 'tagger', layer: 'entities', decoder: 'crf' },
  triggers: { type: 'tagger', layer: 'triggers', decoder: 'crf' },
  roles: { type: 'gcn_roles', k: 1, channels: { pos: 50, entity: 50 } },
  property(name, scope):: { type: 'property', name: name, scope: scope },
}
