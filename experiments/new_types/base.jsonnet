// The joint model, having seen no sentence with one of the three types.
(import '../joint.jsonnet') {
  train_on:: (import '../lib/new_types.libsonnet').without(super.train_on),
  epochs:: 10,
  batch_size:: 32,
  validate_from:: $.last_epoch,
}
