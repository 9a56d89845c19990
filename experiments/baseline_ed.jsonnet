// Baseline: triggers, from the plain encoder.
local heads = import 'lib/heads.libsonnet';

(import 'lib/table4.libsonnet') {
  heads:: [heads.triggers],
  metric:: '+TC',
}
