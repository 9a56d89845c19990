// The method with one Event-NER a type, each started from Base-NER.
(import '../lib/fewfc.libsonnet').method(seeds=1)
