// Event-NER: Base-NER's encoder and a fresh CRF, for one type. A case is a type and a seed, as in
// event_ner@bid-2; with "plain" it starts from the pretrained encoder.
(import '../lib/fewfc.libsonnet') {
  local named = [word for word in $.case if word in $.new_types] + ['acquisition'],
  local type = $.new_types[named[0]],
  heads:: [{ type: 'event_ner', event_type: type }],
  start_from:: if $.is('plain') then null else $.sibling('base_ner'),
  train_on:: [{ location: $.new_texts, types: [type] }],
  metric:: '+mentions',
  seed:: $.numbered_seed,
  epochs:: 15,
}
