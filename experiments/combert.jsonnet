// ComBERT: masked-language training on unlabelled commodity news. To start any experiment from
// it, set `start_from:: 'combert'`, or CRUDEOIL_ENCODER to its archive.
(import 'lib/experiment.libsonnet') {
  heads:: [{ type: 'masked_language' }],
  shape:: { train_embeddings: true },
  train_on:: [{ location: $.corpus('news', 'train'), share: 0.15 }],
  dev_on:: $.corpus('news', 'dev'),
  // Every fold starts from this run, so it may see no labelled article at all.
  held_out:: [$.dev_on] + [$.corpus('crudeoilnews', split) for split in ['train', 'dev', 'test']],
  metric:: '-perplexity',
  batch_size:: 32,
  epochs:: 4,
  head_rate:: $.encoder_rate * 3,
}
