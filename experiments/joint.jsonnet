// Entities, triggers, roles, properties, cues and links from one encoder pass, with no parser.
local heads = import 'lib/heads.libsonnet';

(import 'lib/experiment.libsonnet') {
  heads:: [
    heads.entities { decoder: 'softmax' },
    heads.triggers { decoder: 'softmax' },
    { type: 'event_classifier' },
  ],
  train_on+:: [
    { location: $.split('entities_only'), share: 0.2 },
    { location: $.split('train'), rewrites: 3, share: 0.12 },
  ],
  metric:: ['+AC+', '+TC'],
  epochs:: 12,
  batch_size:: 24,
}
