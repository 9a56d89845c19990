(import 'lib/properties.libsonnet').transferred('modality', 'source_modality_reviews')
