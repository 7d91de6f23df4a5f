"""Waits in select and in poll, and not in read."""
import select
import sys

print("First: ", end="", flush=True)
select.select([0], [], [])
first = int(sys.stdin.readline())
print("Thinking\nSecond: ", end="", flush=True)
watch = select.poll()
watch.register(0, select.POLLIN)
watch.poll()
print("Sum", first + int(sys.stdin.readline()))
