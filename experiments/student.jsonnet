// The bundled model: the joint model, pruned to a quarter of its encoder's cost, then trained on
// the corpus and on news that the teacher, and the joint model itself, labelled.
(import 'joint.jsonnet') {
  start_from:: 'joint',
  take:: 'pruned',
  model+: { initializer+: { text: $.split('train') } },
  shape:: { layers: 4, attention_heads: 6, feedforward: 512, dropout: 0 },

  train_on:: [
    { location: $.split('train'), share: 2 },
    { location: $.split('augmented'), share: 2 },
    { location: $.split('entities_only'), share: 0.4 },
    { location: $.split('train'), rewrites: 3, share: 0.5 },
    $.labelled_news('teacher', sentences=14000),
    { location: $.labelled_news('joint', sentences=30000), share: 0.3 },
  ],
  encoder_rate:: 4e-4,
  head_rate:: 1.5e-3,
  batch_size:: 32,
  epochs:: 5,
  // Keep the last epoch. Triggers and roles level off at once, so dev would pick an early one by
  // chance, before negation is learnt.
  local last = self.trainer.num_epochs - 1,
  trainer+: { callbacks: [{ type: 'should_validate_callback', validation_start: last }] },
}
