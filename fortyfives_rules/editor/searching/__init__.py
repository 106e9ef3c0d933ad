"""From a sentence in a player's own words to the few changes that it may mean.

A reading earns the weight of the words that it accounts for, less a doubt for what it assumes. The
best readings that can be played are the candidates. The words are data, in config/lookup:
vocabulary.toml has synonyms and small words, setting_words.toml each setting's names, and
clues.toml the words that give a value or a part of a rule.

The search was tuned on benchmarks/sentences/seen.jsonl. So judge a change with benchmarks/search.py
on unseen.jsonl, without reading its misses.
"""
