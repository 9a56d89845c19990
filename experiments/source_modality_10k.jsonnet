(import 'lib/properties.libsonnet').source('modality', '10k')
