// The bundled model: an exported model, trained further on the market labels and CrudeOilNews.
local rare_types =
  ['LEVEL', 'OUTAGE', 'RESTART', 'ATTACK', 'ACCIDENT', 'STRIKE', 'NATURAL_HAZARD', 'DECISION'];
local moves = [
  'MOVEMENT_UP_GAIN', 'MOVEMENT_DOWN_LOSS', 'MOVEMENT_FLAT', 'POSITION_HIGH', 'POSITION_LOW',
  'CAUSE_MOVEMENT_UP_GAIN', 'CAUSE_MOVEMENT_DOWN_LOSS',
];

(import 'joint.jsonnet') {
  start_from:: 'crudeoil_ee/bundled/',
  take:: 'archive',
  shape:: { train_embeddings: true },

  train_on:: [
    // A sentence belongs to the first part that has it.
    { location: $.market('train'), types: rare_types, share: 1 },
    { location: $.market('train'), types: moves, share: 0.75 },
    { location: $.market('train'), share: 0.4 },
    { location: $.split('train'), share: 2 },
    { location: $.split('augmented'), share: 0.5 },
    { location: $.split('train'), rewrites: 3, share: 0.15 },
  ],
  dev_on:: $.market('dev'),
  test_on:: $.market('test'),
  held_out:: [$.dev_on, $.test_on, $.split('dev'), $.split('test')],
  encoder_rate:: 5e-4,
  head_rate:: 2e-3,
  batch_size:: 40,
  epochs:: 4,
  validate_from:: $.last_epoch,
}
