"""Rules, differences and events in plain English, generated from what the engine plays."""
