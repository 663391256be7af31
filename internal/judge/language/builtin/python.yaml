name: Python
rank: 4
extensions: [.py, .py3]
# Python otherwise refuses to read or print a number of over 4,300 digits.
flags: -X utf8 -X int_max_str_digits=0
allowance: {time_factor: 3, extra_ms: 2000, memory_factor: 2, extra_mib: 32}
install:
  tool: python3
  package: python3
  ask: [-c, "import sys; print(getattr(sys, '_base_executable', sys.executable))"]
  places: [$PYENV_ROOT/versions/3*, ~/.pyenv/versions/3*]
  shows: [bin/python3, lib, lib64]
version: '"$TOOL" -V'
build: |
  exec "$TOOL" $FLAGS -IS -c 'import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")' "$ENTRY"
run: $TOOL $FLAGS /program/$ENTRY
env: [PYTHONDONTWRITEBYTECODE=1]
hook: coding-line
out_of_memory: '(?m)^[\w.]*MemoryError\b'
thread_crash: 'Exception in thread .*:\nTraceback '
faster: pypy
flush: print(..., flush=True)
hints:
  - stderr: (?m)^RecursionError
    version: '^Python 3\.1[23]\.'
    source: [setrecursionlimit, '@(\w+\.)?(lru_)?cache\b']
    text: >-
      In Python 3.12 and 3.13, calls through functools.cache or lru_cache have a limit of their own,
      which sys.setrecursionlimit does not raise. Keep the results in a dict instead.
  - stderr: (?m)^RecursionError
    text: Python stops at 1000 nested calls unless the program calls sys.setrecursionlimit.
  - stderr: (?m)^ModuleNotFoundError
    text: Only the language's standard library can be relied on here.
faults:
  frame: 'File "/program/(?P<file>[^"]+)", line (?P<line>\d+)'
  frames_first: true
  messages:
    - {fault: empty, stderr: '(?m)^IndexError: pop from (an )?empty'}
    - {fault: index, stderr: '(?m)^IndexError: .*index out of range'}
    - {fault: key, stderr: '(?m)^KeyError: '}
    - {fault: division, stderr: '(?m)^ZeroDivisionError'}
    - {fault: recursion, stderr: '(?m)^RecursionError'}
    - {fault: number, stderr: '(?m)^ValueError: (invalid literal for int|could not convert string to float)'}
    - {fault: end_of_input, stderr: '(?m)^EOFError'}
    - {fault: assertion, stderr: '(?m)^AssertionError'}
    - {fault: exception, stderr: '(?m)^(?P<name>\w*Error|StopIteration|Exception)(:|$)'}
  self_test: |
    cells = []
    print(cells[0])
self_test: |
  import collections, heapq, math
  print(sum(map(int, input().split())))
packages:
  codes: [python3, python3numpy]
  for_scripts: true
  script_env: [PYTHONINTMAXSTRDIGITS=0]
  dialect: {name: Python 2, first_line: '^#!.*python2'}
  run: python3 "$here"/*.py
