"""Where a saved match was won and lost, judged by what each seat could see."""
