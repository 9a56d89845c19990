// The bundled model: an exported model, trained further on the market labels and CrudeOilNews.
local rare_types =
  ['LEVEL', 'OUTAGE', 'RESTART', 'ATTACK', 'ACCIDENT', 'STRIKE', 'NATURAL_HAZARD', 'DECISION'];

(import 'joint.jsonnet') {
  start_from:: 'crudeoil_ee/bundled/',
  take:: 'archive',
  shape:: { train_embeddings: true },

  train_on:: [
    // The rarer types are drawn twice as often as the rest.
    { location: $.market('train'), types: rare_types, share: 1.4 },
    { location: $.market('train'), share: 0.7 },
    { location: $.split('train'), share: 2 },
    { location: $.split('augmented'), share: 0.5 },
    { location: $.split('train'), rewrites: 3, share: 0.15 },
  ],
  dev_on:: $.market('dev'),
  test_on:: $.market('test'),
  held_out:: [$.dev_on, $.test_on, $.split('dev'), $.split('test')],
  encoder_rate:: 4e-4,
  head_rate:: 2e-3,
  batch_size:: 32,
  epochs:: 4,
  validate_from:: $.last_epoch,
}
