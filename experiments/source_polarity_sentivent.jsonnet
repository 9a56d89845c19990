(import 'lib/properties.libsonnet').source('polarity', 'sentivent')
