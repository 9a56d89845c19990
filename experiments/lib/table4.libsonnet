// What the task set-ups share: every stage has the same number of epochs.
(import 'experiment.libsonnet') {
  local e = self,
  local tasks = std.map((import 'model.libsonnet').task, e.heads),
  local tags_entities = std.any([
    head.type == 'transition_extractor' || std.get(head, 'layer') == 'entities'
    for head in tasks
  ]),
  local only_roles = std.all([head.type == 'gcn_role_classifier' for head in tasks]),

  epochs:: 10,
  // Half the sentences have an event, so every stage takes about as many steps.
  batch_size:: if only_roles then 16 else 32,
  train_on+:: if tags_entities then [{ location: e.split('entities_only'), share: 0.2 }] else [],
  with_events:: only_roles,
}
