// The joint model on roberta-base, adapted to the news. A variant is a seed, as in teacher@2.
(import 'joint.jsonnet') {
  start_from:: 'combert@roberta',
  train_on:: [
    $.split('train'),
    $.split('augmented'),
    { location: $.split('entities_only'), share: 0.5 },
    { location: $.split('train'), rewrites: 3, share: 0.15 },
  ],
  seed:: if $.variant_of([], numbered=true) == [] then super.seed else $.numbered_seed,
  encoder_rate:: 7e-5,
  head_rate:: 1.5e-3,
  batch_size:: 32,
  epochs:: 14,
  validate_from:: $.last_epoch,
}
