(import 'lib/properties.libsonnet').source('modality', 'sfu-review')
