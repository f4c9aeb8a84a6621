print("ok", end="")
