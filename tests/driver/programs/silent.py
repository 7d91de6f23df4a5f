"""No prompt at all."""
print("Sum", int(input()) + int(input()))
