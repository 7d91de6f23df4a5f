import time

first = int(input("First: "))
print("Thinking")
time.sleep(0.3)
print("Sum", first + int(input("Second: ")))
