"""A match at the terminal.

opening -> sitting (the turn loop) -> asking (prompts, menus, asides)
                                   -> a display: screen (scene, drawing) or transcript
"""
