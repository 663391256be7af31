like: python
name: PyPy
rank: 8
allowance: {extra_mib: 128}
install:
  tool: pypy3
  package: pypy3
  places: [$PYENV_ROOT/versions/pypy3*, ~/.pyenv/versions/pypy3*]
  shows: [bin/pypy3*, bin/libpypy3*, lib]
version: |
  "$TOOL" -IS -c 'import sys; print("PyPy %d.%d.%d (Python %d.%d)" % (sys.pypy_version_info[:3] + sys.version_info[:2]))'
# PyPy otherwise sizes its collector by the whole machine's memory and cache.
env: [PYTHONDONTWRITEBYTECODE=1, PYPY_GC_NURSERY=4MB, 'PYPY_GC_MAX=${HEAP_MIB}MB']
out_of_memory: '(?m)^([\w.]*MemoryError\b|Using too much memory|out of memory)'
packages:
  run: pypy3 "$here"/*.py
