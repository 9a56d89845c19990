(import 'lib/properties.libsonnet').classifier('modality')
