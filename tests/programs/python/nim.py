import random

piles = {"A": 10, "B": 10, "C": 10}


def show():
    print(" | ".join(f"{name} -> {size}" for name, size in piles.items()))


def human():
    while True:
        name = input("Pick a heap (A/B/C): ").strip().upper()
        if name not in piles:
            print("There is no such heap.")
        elif piles[name] == 0:
            print("That heap is already empty.")
        else:
            count = int(input("Stones to take: "))
            if 1 <= count <= piles[name]:
                piles[name] -= count
                return
            print(f"Take at least 1 and at most {piles[name]}.")


def computer():
    name = random.choice([name for name in piles if piles[name]])
    count = random.randint(1, piles[name])
    piles[name] -= count
    print(f"The computer takes {count} stone(s) from heap {name}.")


print("Let's play Nim!")
while True:
    show()
    human()
    if not any(piles.values()):
        print("You took the last stone. Computer wins!")
        break
    show()
    computer()
    if not any(piles.values()):
        print("The computer took the last stone. You win!")
        break
