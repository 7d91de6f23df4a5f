"""Guess the number: the model answer."""

import random


def ask() -> int:
    while True:
        try:
            return int(input("Your guess: "))
        except ValueError:
            print("Please type a whole number.")


def main() -> None:
    secret = random.randint(1, 100)
    print("I am thinking of a number from 1 to 100.")
    guesses = 1
    while (guess := ask()) != secret:
        print("Too low" if guess < secret else "Too high")
        guesses += 1
    print(f"Correct! Guesses: {guesses}")


if __name__ == "__main__":
    main()
