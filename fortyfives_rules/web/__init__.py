"""The pages of `fortyfives serve`. They read taps and draw; no rule is decided here."""
