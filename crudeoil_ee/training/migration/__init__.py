"""Opens archives of format 1, in which every model was an "event_model"."""
