"""All that merges many articles: signals, series and incidents."""
