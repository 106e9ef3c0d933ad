format: 1
name: Sunday
extends: bundled:irish-25
robbing:
  holder: may
  penalty: [lowest-trump, cannot-win]
play:
  follow_trump: false
examples:
  Any card on a trump lead:
    ask: legal
    given: {hand: 2S 8H, led: 9S, trump: S}
    expect: {legal: [2S, 8H]}
