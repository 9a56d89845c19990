// The ensemble as in the paper's best run: on all examples, keeping the last epoch.
((import '../lib/fewfc.libsonnet') { case:: ['all'] }).method(seeds=3, words=['all'])
