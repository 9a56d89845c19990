// Which of the five new types a text tells of.
(import '../lib/fewfc.libsonnet') {
  heads:: [{ type: 'event_type_classifier' }],
  metric:: '+types',
  encoder_rate:: 2e-5,
  epochs:: 4,
}
