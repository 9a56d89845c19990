(import 'lib/properties.libsonnet').transferred('polarity', 'source_polarity_socc')
