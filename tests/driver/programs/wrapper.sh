# The reader is a grandchild, and its output goes through another process.
sh -c 'python3 plain.py; true' | cat
