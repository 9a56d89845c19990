(import 'lib/properties.libsonnet').source('modality', 'wikipedia-conll2010')
