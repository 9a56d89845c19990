// What the FewFC experiments share. Words in a variant change them:
//   paper  the paper's encoder and rates
//   all    train on the hold-out too, and keep the last epoch
local new_types = {
  acquisition: '收购',
  bid: '中标',
  contract: '签署合同',
  guarantee: '担保',
  judgment: '判决',
};

(import 'experiment.libsonnet') {
  local e = self,
  words:: e.variant_of(['paper', 'all', 'plain'] + std.objectFields(new_types), numbered=true),
  is(word):: std.member(e.words, word),
  new_types:: new_types,
  // Another FewFC experiment, in the variant that these words make. They keep "paper".
  sibling(name, words=[])::
    local variant = words + (if e.is('paper') then ['paper'] else []);
    'fewfc/' + name + (if variant == [] then '' else '@' + std.join('-', variant)),

  usual_encoder::
    if e.is('paper') then 'hfl/chinese-roberta-wwm-ext-large' else 'google-bert/bert-base-chinese',
  language:: 'zh',
  window:: 400,
  batch_size:: 8,
  split(name):: e.corpus('fewfc', name),
  base_texts:: e.split('train_base'),
  new_texts:: e.split('train_trans_5_type' + if e.is('all') then '' else '/train'),
  train_on:: e.new_texts,
  dev_on:: e.split('train_trans_5_type/dev'),
  test_on:: e.split('test_trans'),
  held_out:: [e.test_on] + if e.is('all') then [] else [e.dev_on],
  validate_from:: if e.is('all') then e.last_epoch else super.validate_from,

  // Joins trained stages. Its rules count the training texts, and no weight changes.
  joined(stages, rules):: e {
    stages:: stages,
    heads:: [],
    dataset_reader+: { merge_events: false },
    rules:: [{ type: rule } for rule in rules],
    trainer: { type: 'rules' },
  },

  // The whole method: the classifier, then `seeds` Event-NERs for each type.
  method(seeds, words=[])::
    local taggers = [
      e.sibling('event_ner', [type, std.toString(seed)] + words)
      for type in std.objectFields(new_types)
      for seed in std.range(1, seeds)
    ];
    e.joined([e.sibling('types')] + taggers, ['vote', 'correct_triggers', 'assemble', 'keep_apart']),
}
