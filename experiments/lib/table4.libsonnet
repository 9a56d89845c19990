// What the task set-ups share: every stage has the same number of epochs.
(import 'experiment.libsonnet') {
  local e = self,
  local tags_entities = std.any([
    head.type == 'transitions' || std.get(head, 'layer') == 'entities'
    for head in e.heads
  ]),
  local only_roles = std.all([head.type == 'gcn_roles' for head in e.heads]),

  epochs:: 10,
  // Half the sentences have an event, so every stage takes about as many steps.
  batch_size:: if only_roles then 16 else 32,
  train_on+:: if tags_entities then [{ location: e.split('entities_only'), share: 0.2 }] else [],
  with_events:: only_roles,
}
