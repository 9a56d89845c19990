// Combination 2, first stage: entities and triggers together.
local heads = import 'lib/heads.libsonnet';

(import 'lib/table4.libsonnet') {
  heads:: [heads.entities, heads.triggers],
  metric:: ['+entity', '+TC'],
}
