// Baseline: entities, from the plain encoder. Also the first stage of STL and Combination 1.
local heads = import 'lib/heads.libsonnet';

(import 'lib/table4.libsonnet') {
  heads:: [heads.entities],
  metric:: '+entity',
}
