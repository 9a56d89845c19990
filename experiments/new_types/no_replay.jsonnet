// From the archive, on the new examples alone.
(import 'from_archive.jsonnet') { replay:: [] }
