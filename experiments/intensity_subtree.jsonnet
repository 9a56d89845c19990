(import 'lib/properties.libsonnet').classifier('intensity', 'subtree')
