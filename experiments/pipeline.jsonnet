// The paper's whole framework in one archive: tagger, parser, roles and the three classifiers.
// Nothing is trained.
(import 'lib/experiment.libsonnet') {
  stages:: ['combo2_arp', 'polarity_from_sentivent', 'modality_from_sentivent', 'intensity'],
  heads:: [],
  trainer: { type: 'no_op' },
}
