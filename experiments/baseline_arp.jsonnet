// Baseline: roles, from the plain encoder, on the other two baselines' predictions.
local heads = import 'lib/heads.libsonnet';

(import 'lib/table4.libsonnet') {
  stages:: ['baseline_emd', 'baseline_ed'],
  parser:: $.trained_parser,
  heads:: [heads.roles],
  metric:: '+AC+',
}
