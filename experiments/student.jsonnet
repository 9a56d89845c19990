// The bundled model's base: the joint model, pruned to a quarter of its encoder's cost, then trained on
// the corpus and on what three teachers believe about unlabelled news.
(import 'joint.jsonnet') {
  start_from:: 'joint',
  take:: 'pruned',
  shape:: { layers: 4, attention_heads: 6, feedforward: 512, dropout: 0, train_embeddings: true },
  teachers:: ['teacher', 'teacher@2', 'teacher@3'],

  train_on:: [
    { location: $.split('train'), share: 3 },
    { location: $.split('augmented'), share: 3 },
    $.split('entities_only'),
    { location: $.split('train'), rewrites: 3 },
    $.corpus('news', 'train'),
  ],
  encoder_rate:: 8e-4,
  head_rate:: 2e-3,
  batch_size:: 256,
  epochs:: 4,
  // Triggers and roles level off at once, so dev would pick an early epoch by chance.
  validate_from:: $.last_epoch,
}
