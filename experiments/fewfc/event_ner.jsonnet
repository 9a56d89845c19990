// Event-NER: Base-NER's encoder and a fresh CRF, for one type. A variant is a type and a seed, as in
// event_ner@bid-2; with "plain" it starts from the pretrained encoder.
(import '../lib/fewfc.libsonnet') {
  local named = [word for word in $.words if word in $.new_types],
  local type =
    if std.length(named) > 1 then error 'an Event-NER has one type, not ' + std.join(' and ', named)
    else $.new_types[(named + ['acquisition'])[0]],
  heads:: [{ type: 'event_ner', event_type: type }],
  start_from:: if $.is('plain') then null else $.sibling('base_ner'),
  train_on:: [{ location: $.new_texts, types: [type] }],
  metric:: '+mentions',
  seed:: $.numbered_seed,
  epochs:: 15,
}
