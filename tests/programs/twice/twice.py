print("Twice that is", 2 * int(input("Number: ")))
