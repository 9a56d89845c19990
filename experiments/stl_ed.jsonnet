// Sequential transfer, EMD → ED: triggers, starting from the entity tagger's encoder.
local heads = import 'lib/heads.libsonnet';

(import 'lib/table4.libsonnet') {
  start_from:: 'baseline_emd',
  stages:: ['baseline_emd'],
  heads:: [heads.triggers],
  metric:: '+TC',
}
