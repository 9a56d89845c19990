// The paper's best: its large encoder, ten seeds a type, all examples and the last epoch.
((import '../lib/fewfc.libsonnet') { case:: ['paper', 'all'] }).method(seeds=10, words=['all'])
