// The method with three seeds a type, which vote.
(import '../lib/fewfc.libsonnet').method(seeds=3)
