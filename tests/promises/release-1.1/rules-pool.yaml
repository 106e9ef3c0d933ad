format: 1
name: Pool
extends: spoil-five
table: {players: 3}
robbing: {holder: may, when: before-lead, may_announce: true}
scoring: {played_for: pool}
pool: {ante: 3, after_spoil: 2, dealer_pays: 2, cap: 30, tricks_to_win: 3, jink: true}
match: {hands: 4}
