(import 'lib/properties.libsonnet').source('polarity', 'conandoyle-neg')
