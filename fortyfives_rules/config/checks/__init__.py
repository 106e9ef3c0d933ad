"""Settings that are each fine alone, but contradict each other or would surprise."""
