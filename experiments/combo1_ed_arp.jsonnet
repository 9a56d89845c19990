// Combination 1, EMD → ED + ARP: triggers and roles together, with β = 2 on the triggers.
local heads = import 'lib/heads.libsonnet';

(import 'lib/table4.libsonnet') {
  start_from:: 'baseline_emd',
  stages:: ['baseline_emd'],
  parser:: $.trained_parser,
  heads:: [heads.triggers { weight: 2 }, heads.roles],
  metric:: ['+TC', '+AC+'],
}
