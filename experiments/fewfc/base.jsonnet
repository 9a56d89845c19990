// The method with no transfer: each Event-NER starts from the pretrained encoder.
(import '../lib/fewfc.libsonnet').method(seeds=1, words=['plain'])
