"""The phases of a deal, one to a module. Each hands on to the next:

dealing -> bidding -> naming trump -> discarding -> playing
        -> robbing (turn-up games) --------------^
"""
