"""The pages, for `serve` and the phone app. They read taps and draw; no rule is decided here."""
