// The joint model on roberta-base: the most accurate here, and the teacher of the bundled one.
(import 'joint.jsonnet') {
  encoder:: 'FacebookAI/roberta-base',
  shape:: { frozen_layers: 4 },
  encoder_rate:: 6e-5,
  head_rate:: 1.5e-3,
  batch_size:: 12,
  epochs:: 4,
}
