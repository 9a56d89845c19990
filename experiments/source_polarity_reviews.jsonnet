(import 'lib/properties.libsonnet').source('polarity', 'sfu-review')
