// Added to a joint experiment, this fine-tunes its archive on new labels: see docs/own-schema.md.
{
  local e = self,
  // Parts of the data, as for `train_on`, or one location.
  lessons:: error 'set "lessons" to your labelled documents, such as a brat folder',
  start_from:: error 'set "start_from" to the trained experiment, such as "joint"',
  // What the archive was trained on. Seeing it again is what keeps the old labels.
  replay:: [
    { location: e.split('train'), draw: 600 },
    { location: e.split('entities_only'), draw: 100 },
    { location: e.split('train'), rewrites: 1, draw: 60 },
  ],

  take:: 'archive',
  teachers:: [],
  train_on:: e.replay + (
    if std.isString(e.lessons) then [{ location: e.lessons, draw: 200 }] else e.lessons
  ),
  encoder_rate:: super.encoder_rate / 2,
  batch_size:: 16,
  epochs:: 6,
  // A few new examples leave none to choose an epoch by.
  validate_from:: e.last_epoch,
}
