// Base-NER: one CRF over the labels of all ten types. Only its encoder is used again.
(import '../lib/fewfc.libsonnet') {
  heads:: [{ type: 'event_ner' }],
  train_on:: [$.base_texts, $.new_texts],
  metric:: '+mentions',
  batch_size:: if $.is('paper') then 8 else 16,
  epochs:: 5,
}
