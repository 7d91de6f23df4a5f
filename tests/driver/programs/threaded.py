"""One thread is always reading, while another still works on the last answer."""
import queue
import sys
import threading

lines = queue.Queue()


def read():
    for _ in range(2):
        lines.put(sys.stdin.readline())


print("First: ", end="", flush=True)
threading.Thread(target=read).start()
first = int(lines.get())
print("Thinking")
sum(range(1_000_000))
print("Second: ", end="", flush=True)
print("Sum", first + int(lines.get()))
