// From the plain encoder, on the new examples alone.
(import 'no_replay.jsonnet') {
  start_from:: null,
  take:: 'encoder',
  encoder_rate:: $.usual_rate,
}
