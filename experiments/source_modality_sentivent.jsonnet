(import 'lib/properties.libsonnet').source('modality', 'sentivent')
