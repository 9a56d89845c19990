// A tagger and biaffine parser, trained on the corpus's own CoreNLP parses.
(import 'lib/experiment.libsonnet') {
  heads:: [{ type: 'dependency_parser' }],
  shape:: { layers: 4 },
  train_on:: [$.split('train'), $.split('entities_only')],
  metric:: '+LAS',
  epochs:: 4,
  validate_from:: $.last_epoch,
  batch_size:: 32,
  encoder_rate:: 2 * super.encoder_rate,
}
