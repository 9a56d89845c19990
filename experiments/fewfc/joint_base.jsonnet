// Our joint model on all ten types: what Base-NER is to the paper's method.
(import 'base_ner.jsonnet') {
  heads:: (import '../joint.jsonnet').heads[:2] + [{ type: 'event_classifier', properties: [], links: false }],
  metric:: ['+TC', '+AC+'],
  // It is only a start, so it is not scored on the test set.
  dev_on:: $.split('train_base/dev'),
  base_texts:: $.split('train_base/train'),
  test_on:: null,
  held_out:: [$.split('test_trans'), $.dev_on, $.split('train_trans_5_type/dev')],
  epochs:: 6,
}
