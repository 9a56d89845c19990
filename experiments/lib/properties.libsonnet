// Property classifiers. They are given the corpus's triggers and parses, as in the paper.
local experiment = import 'experiment.libsonnet';
local heads = import 'heads.libsonnet';

{
  classifier(name, scope='self_attentive'):: experiment {
    heads:: [heads.property(name, scope)],
    metric:: '+%s_mcc' % name,
    with_events:: true,
    epochs:: 6,
  },

  // The classifier on another corpus. Its archive holds its best epoch on that corpus's dev part.
  source(name, corpus):: $.classifier(name) {
    train_on:: self.corpus(corpus, 'train'),
    dev_on:: self.corpus(corpus, 'dev'),
    held_out:: [self.dev_on],
    epochs:: 3,
    validate_from:: 0,
    batch_size:: 32,
  },

  // That classifier, encoder and head, fine-tuned on CrudeOilNews.
  transferred(name, source):: $.classifier(name) { start_from:: source, take:: 'archive' },
}
