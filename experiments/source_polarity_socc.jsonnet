(import 'lib/properties.libsonnet').source('polarity', 'socc')
