// Combination 2, second stage: argument roles, starting from the first stage's encoder.
local heads = import 'lib/heads.libsonnet';

(import 'lib/table4.libsonnet') {
  start_from:: 'combo2_emd_ed',
  stages:: ['combo2_emd_ed'],
  parser:: $.trained_parser,
  heads:: [heads.roles],
  metric:: '+AC+',
}
