// Sequential transfer, EMD → ED → ARP: roles, starting from the trigger tagger's encoder.
local heads = import 'lib/heads.libsonnet';

(import 'lib/table4.libsonnet') {
  start_from:: 'stl_ed',
  stages:: ['stl_ed'],
  parser:: $.trained_parser,
  heads:: [heads.roles],
  metric:: '+AC+',
}
