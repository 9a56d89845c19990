// ComBERT: masked-language training on unlabelled commodity news. To start any experiment from
// it, set `start_from:: 'combert'`. The variant combert@roberta is the teachers' start.
// With "frozen" the encoder stays as it is, which gives the perplexity before adaptation.
(import 'lib/experiment.libsonnet') {
  local variant = $.variant_of(['roberta', 'frozen']),
  local is_roberta = std.member(variant, 'roberta'),
  local is_frozen = std.member(variant, 'frozen'),
  encoder:: if is_roberta then 'FacebookAI/roberta-base' else super.encoder,
  heads:: [{ type: 'masked_language' }],
  shape:: if is_frozen then { frozen_layers: 12 } else { train_embeddings: true },
  train_on:: $.corpus('news', 'train'),
  dev_on:: $.corpus('news', 'dev'),
  // Every fold starts from this run, so it may see no labelled article at all.
  held_out:: [$.dev_on] + [$.corpus('crudeoilnews', split) for split in ['train', 'dev', 'test']],
  metric:: '-perplexity',
  batch_size:: 192,
  epochs:: if is_frozen || is_roberta then 1 else 4,
  encoder_rate:: 2 * super.encoder_rate,
  // all-MiniLM-L6-v2 was published without an output layer, so it must learn one.
  head_rate:: $.encoder_rate * (if is_roberta then 1 else 3),
}
