(import 'lib/properties.libsonnet').classifier('polarity', 'window')
