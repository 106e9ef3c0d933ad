name: Every Turn-up Setting
extends: irish-25
table:
  players: 3
  teams: none
deal:
  packets: dealers-choice
robbing:
  holder: may
  dealer: must
  penalty: cannot-win
play:
  trump_in: none
  renege: none
match:
  hands: 3
